plugins {
    id("com.android.application")
}

android {
    namespace = "wayfare.shell"
    compileSdk = {{play_api}}

    // The version is in the manifest.
    defaultConfig {
        applicationId = "{{id}}"
        minSdk = {{min_api}}
        targetSdk = {{play_api}}
    }

    // The bundle is read by offset, and the library is mapped from the package.
    androidResources.noCompress.add("wfb")
    packaging.jniLibs.useLegacyPackaging = false

    if (findProject(":content") != null) {
        assetPacks.add(":content")
    }

    // Without a keystore the AAB is left unsigned.
    val keystore = System.getenv("WAYFARE_KEYSTORE")
    if (keystore != null) {
        val upload = signingConfigs.create("upload") {
            storeFile = file(keystore)
            storePassword = System.getenv("WAYFARE_KEYSTORE_PASSWORD")
            keyAlias = System.getenv("WAYFARE_KEY_ALIAS")
            keyPassword = System.getenv("WAYFARE_KEY_PASSWORD") ?: storePassword
        }
        buildTypes.getByName("release").signingConfig = upload
    }
}
