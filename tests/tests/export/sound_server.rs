//! A PulseAudio server of the test's own, whose only output can be recorded.

use std::io::Read;
use std::process::Stdio;

use wayfare_tests::display::{Running, eventually};

use super::*;

const RATE: usize = 8000;

pub struct SoundServer {
    folder: TempDir,
    server: Running,
}

impl SoundServer {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("alsa.conf"), "pcm.default { type pulse }\nctl.default { type pulse }\n").unwrap();
        Self { server: serve(&folder), folder }
    }

    /// Kills it, as a crash would, and starts another in its place.
    pub fn restart(&mut self) {
        self.server.0.kill().and_then(|()| self.server.0.wait()).unwrap();
        fs::remove_file(self.folder.path().join("socket")).unwrap();
        self.server = serve(&self.folder);
    }

    /// Makes this the program's sound device, also through ALSA.
    pub fn hear<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let folder = self.folder.path();
        command.env("PULSE_SERVER", format!("unix:{}/socket", folder.display()));
        command.env("PULSE_COOKIE", folder.join("cookie")).env("ALSA_CONFIG_PATH", folder.join("alsa.conf"))
    }

    /// Whether each 20 ms of the next seconds has any sound.
    pub fn record(&self, seconds: usize) -> Vec<bool> {
        let mut parec = Command::new("parec");
        parec.args(["--device=room.monitor", "--format=s16le", "--channels=1", "--latency-msec=100"]);
        self.hear(&mut parec).arg(format!("--rate={RATE}")).stdout(Stdio::piped());
        let (mut parec, mut bytes) = (Running(parec.spawn().unwrap()), vec![0; 2 * RATE * seconds]);
        parec.0.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
        let is_loud = |sample: &[u8]| i16::from_le_bytes([sample[0], sample[1]]).unsigned_abs() > 100;
        bytes.chunks(2 * RATE / 50).map(|moment| moment.chunks(2).any(is_loud)).collect()
    }

    pub fn wait_for_sound(&self) {
        eventually("the game was heard", || self.record(1).contains(&true).then_some(()));
    }
}

fn serve(folder: &TempDir) -> Running {
    let socket = folder.path().join("socket");
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--disable-shm"]);
    server.args(["-L", "module-null-sink sink_name=room", "-L"]);
    server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    server.env_clear().env("HOME", folder.path()).env("XDG_RUNTIME_DIR", folder.path()).stderr(Stdio::null());
    let server = Running(server.spawn().expect("this test needs pulseaudio"));
    eventually("the sound server listened", || socket.exists().then_some(()));
    server
}
