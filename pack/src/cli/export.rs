//! `wayfare export`

use std::path::PathBuf;

use super::{Exit, GameArgs, note, open, print};
use crate::export::android::{self, Abi, Keystore};
use crate::export::{App, Builder, desktop, ios, web};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Platform {
    /// A folder and a zip archive for this system, or for that of --player
    Desktop,
    /// The same for Windows, from any system
    Windows,
    /// A signed APK, and a Gradle project for Google Play
    Android,
    /// An Xcode project
    Ios,
    /// A folder for any web server, and a zip archive for itch.io
    Web,
}

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// What to make
    #[arg(long, value_name = "PLATFORM")]
    to: Platform,
    /// The folder to write in; other files in it are left alone
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A ready runtime: wayfare-player for any desktop system, libwayfare_android.so (once per processor),
    /// libwayfare_ios.a, or the runtime-… folder of a web export
    #[arg(long, value_name = "PATH")]
    player: Vec<PathBuf>,
    /// The number that stores order uploads by [default: from the version, 1.2.3 being 1002003]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=2_100_000_000))]
    build_number: Option<u32>,
    /// Build the runtime without optimising: sooner done, but large and slow
    #[arg(long)]
    debug: bool,

    /// The processors to build for [default: arm64-v8a]
    #[arg(long, value_delimiter = ',', conflicts_with = "player", help_heading = "Android")]
    abi: Vec<Abi>,
    /// Sign with this keystore, not a debug key; its password is asked for, or read from WAYFARE_KEYSTORE_PASSWORD
    #[arg(long, value_name = "FILE", help_heading = "Android")]
    keystore: Option<PathBuf>,
    /// The key to use, where the keystore has several; WAYFARE_KEY_PASSWORD holds its password, if that differs
    #[arg(long, value_name = "NAME", requires = "keystore", help_heading = "Android")]
    key_alias: Option<String>,

    /// Also build the runtime for the simulator
    #[arg(long, help_heading = "iOS")]
    simulator: bool,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    if args.to != Platform::Android && (args.keystore.is_some() || !args.abi.is_empty() || args.player.len() > 1) {
        return Err(Exit::usage("--abi, --keystore and a second --player are for --to android"));
    }
    if args.to != Platform::Ios && args.simulator {
        return Err(Exit::usage("--simulator is for --to ios"));
    }
    if args.output.exists() && !args.output.is_dir() {
        return Err(Exit::usage(format_args!("{} is a file, and -o takes a folder", args.output.display())));
    }
    let app = App::of(open(&args.game)?.bundle, args.build_number).map_err(Exit::fault)?;
    // A page has no app id.
    for warning in app.warnings.iter().filter(|warning| args.to != Platform::Web || !warning.contains("appId")) {
        note(format_args!("warning: {warning}"));
    }
    let builder = Builder { debug: args.debug, announce: &|step| note(step) };
    let (player, out) = (args.player.first().map(PathBuf::as_path), &args.output);
    let written = match args.to {
        Platform::Desktop => desktop::export(&app, player, &builder, out),
        Platform::Windows => desktop::export_windows(&app, player, &builder, out),
        Platform::Ios => ios::export(&app, player, args.simulator, &builder, out),
        Platform::Web => web::Runtime::find(player, &builder).and_then(|runtime| web::export(&app, &runtime, out)),
        Platform::Android => {
            let abis = if args.abi.is_empty() { vec![Abi::Arm64] } else { args.abi };
            let keystore = args.keystore.map(|file| Keystore { file, alias: args.key_alias });
            android::export(&app, &android::Options { players: args.player, abis, keystore }, &builder, out)
        }
    };
    written
        .map_err(Exit::fault)?
        .iter()
        .try_for_each(|one| print(format_args!("{}: {}", one.path.display(), one.purpose)))
}
