// iOS shows only windows that belong to a scene, and winit makes its window without one. This delegate adopts it:
// whichever of the scene and the window comes second joins them. The player's calls to UIKit are here too.

#import <UIKit/UIKit.h>
#import <objc/runtime.h>

void resumeAudio(void);

@interface SceneDelegate : UIResponder <UIWindowSceneDelegate>
@end

static __weak UIWindowScene *gameScene;
static __weak UIWindow *gameWindow;
static NSString *errorText;
static UIWindow *errorWindow;

// The error has a window of its own, because the game's may never have been made.
static void presentError(void) {
    if (errorText == nil || gameScene == nil || errorWindow != nil) {
        return;
    }
    errorWindow = [[UIWindow alloc] initWithWindowScene:gameScene];
    errorWindow.windowLevel = UIWindowLevelAlert;
    errorWindow.rootViewController = [UIViewController new];
    [errorWindow makeKeyAndVisible];
    UIAlertController *alert = [UIAlertController alertControllerWithTitle:nil
                                                                   message:errorText
                                                            preferredStyle:UIAlertControllerStyleAlert];
    [errorWindow.rootViewController presentViewController:alert animated:NO completion:nil];
}

// Called by the player, perhaps before there is a scene.
void showError(const char *text) {
    errorText = @(text);
    dispatch_async(dispatch_get_main_queue(), ^{ presentError(); });
}

// Called by the player.
void keepAwake(bool awake) {
    UIApplication.sharedApplication.idleTimerDisabled = awake;
}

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
    presentError();
}

@end
