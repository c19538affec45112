//! Runs a job in a fresh copy of this program, so that its time and memory are its own.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A name, and work that takes its arguments. It may print one result.
pub type Job = (&'static str, fn(&[String]));

const FLAG: &str = "--job";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    /// From starting the process to its end.
    pub wall: Duration,
    /// This and `peak_bytes` come from /proc, so only Linux has them.
    pub cpu: Option<Duration>,
    pub peak_bytes: Option<u64>,
    pub printed: String,
}

pub fn run(job: &str, arguments: &[&Path]) -> Cost {
    let start = Instant::now();
    let mut command = Command::new(std::env::current_exe().expect("this program has a path"));
    let output = command.args([FLAG, job]).args(arguments).stderr(Stdio::inherit()).output().expect("the job starts");
    let wall = start.elapsed();
    assert!(output.status.success(), "the job {job} failed");
    let output = String::from_utf8_lossy(&output.stdout);
    let (printed, used) = output.rsplit_once(FLAG).expect("the job says what it used");
    let mut used = used.split_whitespace().map(|number| number.parse().ok());
    let (cpu, peak_bytes) = (used.next().flatten().map(Duration::from_millis), used.next().flatten());
    Cost { wall, cpu, peak_bytes, printed: printed.trim().to_owned() }
}

/// Does the job that this process was started for, if it was started for one.
pub fn serve(jobs: &[Job]) -> bool {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [flag, name, arguments @ ..] = &arguments[..] else { return false };
    let Some((_, job)) = jobs.iter().find(|(known, _)| flag == FLAG && known == name) else { return false };
    job(arguments);
    match cpu_time().zip(memory("VmHWM")) {
        Some((cpu, peak)) => println!("{FLAG} {} {peak}", cpu.as_millis()),
        None => println!("{FLAG}"),
    }
    true
}

/// This process's time on all cores so far, to 10 ms.
pub fn cpu_time() -> Option<Duration> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let ticks = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2).map(|ticks| ticks.parse::<u64>().ok());
    Some(Duration::from_millis(ticks.sum::<Option<u64>>()? * 10))
}

/// Bytes of this process's memory: `VmRSS` is what it holds now, and `VmHWM` the most that it has held.
pub fn memory(field: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().nth(1)?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}
