// iOS shows only windows that belong to a scene, and winit makes its window without one. This delegate adopts it:
// whichever of the scene and the window comes second joins them.

#import <UIKit/UIKit.h>
#import <objc/runtime.h>

void resumeAudio(void);

@interface SceneDelegate : UIResponder <UIWindowSceneDelegate>
@end

static __weak UIWindowScene *gameScene;
static __weak UIWindow *gameWindow;

@implementation SceneDelegate

// winit has no hook for a new window, but it always shows one with this method.
+ (void)load {
    SEL show = @selector(makeKeyAndVisible);
    Method method = class_getInstanceMethod(UIWindow.class, show);
    void (*original)(id, SEL) = (void (*)(id, SEL))method_getImplementation(method);
    method_setImplementation(method, imp_implementationWithBlock(^(UIWindow *window) {
        if ([NSStringFromClass(window.class) hasPrefix:@"Winit"]) {
            gameWindow = window;
            if (gameScene != nil && window.windowScene != gameScene) {
                window.windowScene = gameScene;
            }
        }
        original(window, show);
    }));
}

- (void)scene:(UIScene *)scene
    willConnectToSession:(UISceneSession *)session
                 options:(UISceneConnectionOptions *)options {
    gameScene = (UIWindowScene *)scene;
    [gameWindow makeKeyAndVisible];
}

- (void)sceneDidBecomeActive:(UIScene *)scene {
    resumeAudio();
}

@end
