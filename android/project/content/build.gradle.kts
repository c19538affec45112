plugins {
    id("com.android.asset-pack")
}

assetPack {
    packName.set("content")
    dynamicDelivery {
        // So that the asset manager finds the bundle as if it were in the base.
        deliveryType.set("install-time")
    }
}
