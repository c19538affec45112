pluginManagement {
    repositories {
        google()
        mavenCentral()
    }
}

dependencyResolutionManagement {
    repositories {
        google()
        mavenCentral()
    }
}

rootProject.name = "{{slug}}"
include(":app")

// A bundle too large for the base of an AAB is exported into this asset pack.
if (file("content/src/main/assets/game.wfb").exists()) {
    include(":content")
}
