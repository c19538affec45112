//! What a proof comes to.

use std::fmt;

use serde::Serialize;

/// The answer to whether the end stays reachable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// The game can be won from every state.
    Proved,
    /// The game can be won, but not from every state.
    DeadEnd,
    /// The game is never won.
    Unwinnable,
    /// An invariant holds in some state. It outranks the other faults.
    Invariant,
    /// A budget or a construct stopped the proof.
    Unknown,
}

/// A verdict and its evidence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The answer.
    pub verdict: Verdict,
    /// Ends the game; only with [`Verdict::Proved`].
    pub walkthrough: Option<Playthrough>,
    /// The distinct causes of any other verdict, the one with the shortest trace first.
    pub findings: Vec<Finding>,
    /// Whether further causes may have been left out, for want of time.
    pub has_more_findings: bool,
    /// Every ending, if the game names any and the verdict is known.
    pub endings: Vec<Ending>,
    /// The rooms, rules, topics, choices and buttons that no player can get to.
    pub unreached: Vec<Unreached>,
    /// Whether more may be unreached than is listed.
    pub has_more_unreached: bool,
    /// How many states at rest the proof told apart.
    pub states: f64,
    /// Whether the verdict speaks of an earlier release's saves. Each trace is then played on that release, and ends
    /// where the save is made.
    pub is_of_old_saves: bool,
    /// For a fault of those saves: a migration with which the game has been proved.
    pub mend: Option<Mend>,
}

/// A change to the game's `migrations`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mend {
    /// JSON5, to add at the end of the list.
    pub step: String,
    /// The `saveVersion` that the game needs with it.
    pub save_version: u32,
}

/// Playscript steps that have been played on the engine, from a new game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playthrough {
    /// One step each.
    pub steps: Vec<String>,
    /// The seed that they were played with.
    pub seed: u64,
}

/// One thing wrong, or why there is no verdict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// A sentence, in the game's own ids.
    pub cause: String,
    /// The rule or invariant concerned.
    pub written: Option<Written>,
    /// After it the game cannot be won, or the invariant holds.
    pub trace: Option<Playthrough>,
}

/// One way in which a game can end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// None for `{ end: true }`.
    pub id: Option<String>,
    /// Whether it is marked as a loss.
    pub loss: bool,
    /// Whether some play comes to it; unless it is a loss, with every required objective done.
    pub reached: bool,
}

/// Content that no player can get to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unreached {
    /// `room`, `rule`, `topic`, `choice` or `button`.
    pub kind: &'static str,
    /// Its id or text.
    pub name: String,
    /// Where it is.
    #[serde(flatten)]
    pub written: Option<Written>,
}

/// A place in a game's source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// Relative to the game's folder.
    pub file: String,
    /// From 1.
    pub line: u32,
}

impl fmt::Display for Written {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

impl Proof {
    pub(crate) fn new(verdict: Verdict, findings: Vec<Finding>) -> Self {
        Self {
            verdict,
            walkthrough: None,
            findings,
            has_more_findings: false,
            endings: Vec::new(),
            unreached: Vec::new(),
            has_more_unreached: true,
            states: 0.0,
            is_of_old_saves: false,
            mend: None,
        }
    }

    pub(crate) fn unknown(cause: String) -> Self {
        Self::new(Verdict::Unknown, vec![Finding { cause, written: None, trace: None }])
    }

    /// The walkthrough, or the first finding's trace.
    pub fn playthrough(&self) -> Option<&Playthrough> {
        self.walkthrough.as_ref().or_else(|| self.findings.first()?.trace.as_ref())
    }
}
