<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="title" formatted="false">{{title}}</string>
    <color name="backing">{{backing}}</color>
    <style name="Bare" parent="android:Theme.Material.NoActionBar.Fullscreen">
        <item name="android:windowBackground">@color/backing</item>
    </style>
    <style name="Game" parent="Bare" />
</resources>
