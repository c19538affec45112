<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"{{manifest_attributes}}
    android:versionCode="{{build}}"
    android:versionName="{{version}}">

    <uses-feature android:glEsVersion="0x00030000" android:required="true" />

    <application{{application_attributes}}
        android:allowBackup="true"
        android:appCategory="game"
        android:hasCode="false"
        android:icon="@mipmap/icon"
        android:label="@string/title"
        android:theme="@style/Game">

        <!-- The activity is kept through every change of configuration, since remaking it restarts the process. Where it
             is remade all the same, stateNotNeeded has Android start it again in a new process. -->
        <activity
            android:name="android.app.NativeActivity"
            android:configChanges="colorMode|density|fontScale|keyboard|keyboardHidden|layoutDirection|locale|mcc|mnc|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode{{newer_changes}}"
            android:exported="true"
            android:launchMode="singleTask"
            android:screenOrientation="sensorLandscape"
            android:stateNotNeeded="true">
            <meta-data android:name="android.app.lib_name" android:value="wayfare_android" />
            <meta-data android:name="android.app.func_name" android:value="wayfare_on_create" />
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
        </activity>
    </application>
</manifest>
