plugins {
    id("com.android.application") version "8.13.0" apply false
    id("com.android.asset-pack") version "8.13.0" apply false
}
