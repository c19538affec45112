//! The table of figures, and the timing that its rows share.

use std::fmt;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Table(Vec<Row>);

#[derive(Default)]
pub struct Row {
    what: String,
    target: String,
    measured: String,
    peer: String,
    met: Option<bool>,
}

impl Table {
    /// Adds a figure. `target` is empty for one that has none.
    pub fn row(&mut self, what: impl Into<String>, target: impl Into<String>, measured: impl Into<String>) -> &mut Row {
        self.0.push_mut(Row { what: what.into(), target: target.into(), measured: measured.into(), ..Row::default() })
    }
}

impl Row {
    /// What a peer or a baseline did in the same run.
    pub fn peer(&mut self, peer: impl Into<String>) -> &mut Self {
        self.peer = peer.into();
        self
    }

    pub fn met(&mut self, met: bool) -> &mut Self {
        self.met = Some(met);
        self
    }
}

/// Markdown, padded so that it also reads at a terminal.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![["What", "Target", "Measured", "Peer or baseline", "Met"]];
        for Row { what, target, measured, peer, met } in &self.0 {
            lines.push([what, target, measured, peer, met.map_or("", |met| if met { "yes" } else { "NO" })]);
        }
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let widths: [usize; 5] = std::array::from_fn(width);
        let rule = widths.map(|width| "-".repeat(width));
        lines.insert(1, rule.each_ref().map(String::as_str));
        for line in lines {
            line.iter().zip(widths).try_for_each(|(cell, width)| write!(f, "| {cell:width$} "))?;
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

/// The middle one of `runs` results.
pub fn median<T: Ord>(runs: usize, run: impl FnMut() -> T) -> T {
    let mut results: Vec<T> = std::iter::repeat_with(run).take(runs).collect();
    results.sort();
    results.swap_remove(runs / 2)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let _result = std::hint::black_box(work());
    start.elapsed()
}

/// A time to three figures or so, in the unit that suits it.
pub fn time(time: Duration) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| time.as_secs_f64() >= *size).unwrap_or((1e-9, "ns"));
    let value = time.as_secs_f64() / size;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
