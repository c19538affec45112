#import <AVFAudio/AVFAudio.h>
#import <UIKit/UIKit.h>

// In libwayfare_ios.a.
int wayfare_main(const char *bundle, const char *data_dir);
void wayfare_audio_focus(bool held);
void wayfare_sound_lost(void);

// The ambient category obeys the mute switch, and lets the player's own music or podcast go on.
static void startAudioSession(void) {
    [AVAudioSession.sharedInstance setCategory:AVAudioSessionCategoryAmbient error:nil];
    [AVAudioSession.sharedInstance setActive:YES error:nil];
}

static void observe(NSNotificationName name, void (^react)(NSNotification *)) {
    [NSNotificationCenter.defaultCenter addObserverForName:name object:nil queue:NSOperationQueue.mainQueue usingBlock:react];
}

// Also called by the scene delegate, since iOS does not promise to announce the end of an interruption.
void resumeAudio(void) {
    startAudioSession();
    wayfare_audio_focus(true);
}

int main(int argc, char *argv[]) {
    @autoreleasepool {
        startAudioSession();
        observe(AVAudioSessionInterruptionNotification, ^(NSNotification *note) {
            NSNumber *type = note.userInfo[AVAudioSessionInterruptionTypeKey];
            if (type.unsignedIntegerValue == AVAudioSessionInterruptionTypeBegan) {
                wayfare_audio_focus(false);
            } else {
                resumeAudio();
            }
        });
        observe(AVAudioSessionMediaServicesWereResetNotification, ^(NSNotification *note) {
            startAudioSession();
            wayfare_sound_lost();
        });

        NSString *bundle = [NSBundle.mainBundle.resourcePath stringByAppendingPathComponent:@"game.wfb"];
        NSString *data = NSSearchPathForDirectoriesInDomains(NSApplicationSupportDirectory, NSUserDomainMask, YES)[0];
        // winit calls UIApplicationMain, so this returns only if the game cannot start. The app then runs to show why.
        wayfare_main(bundle.fileSystemRepresentation, data.fileSystemRepresentation);
        return UIApplicationMain(argc, argv, nil, nil);
    }
}
