//! One attempt at a verdict, on one machine.

use rustc_hash::FxHashSet;
use wayfare_format::Timing;

use super::budget::{Budget, Spent};
use super::diagram::Set;
use super::graph::{Fork, Graph, Limit, Mark, Uncertainty};
use super::losses::Losses;
use super::machine::{Machine, StepId};
use super::party::Party;
use super::proof::{Finding, Proof, Verdict};
use super::races::{self, Race};
use super::replay::{Aim, Replay};
use super::search::{Goal, Search};
use super::symbolic::{Symbolic, Trust};
use super::words::Words;
use super::{Prover, endings, explain};

const MOST_FINDINGS: usize = 20;
const LARGE_STACK: &str =
    "winning depends on how a large stack is shared between the heroes. Give them one bag, or make the stack smaller";

pub(crate) enum Attempt {
    Settled(Proof),
    TooDeep,
    Beyond(Limit),
    /// With why.
    Unsettled {
        cause: String,
        may_widen: bool,
    },
    /// What came of it may rest on the order of some timers.
    Racing {
        race: Race,
        untimed: Box<Attempt>,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Inquiry<'a, 'b> {
    pub prover: Prover<'a>,
    pub words: Words<'a>,
    pub graph: &'a Graph,
    pub machine: &'a Machine,
    /// One has been played already.
    pub has_walkthrough: bool,
    pub budget: &'a Budget<'b>,
}

impl Inquiry<'_, '_> {
    pub fn attempt(self, party: Party, crowded: &mut Vec<String>) -> Spent<Attempt> {
        self.budget.begin("finding every reachable state");
        let blame = |symbolic: &Symbolic| *crowded = explain::crowded(symbolic, self.graph, self.words);
        let (mut symbolic, reach) = Symbolic::explore(self.machine, party, (self.prover.memory, self.budget), blame)?;
        if symbolic.gets_to(&[StepId::TOO_DEEP], &reach)? {
            for (mark, steps) in self.machine.marks() {
                if let Mark::Limit(limit) = mark
                    && symbolic.gets_to(&steps, &reach)?
                {
                    return Ok(Attempt::Beyond(limit));
                }
            }
            return Ok(Attempt::TooDeep);
        }
        for (mark, steps) in self.machine.marks() {
            if let Mark::Unfollowed(room, obstacle) = mark
                && symbolic.gets_to(&steps, &reach)?
            {
                let cause =
                    format!("the triggers of {} cannot be followed: {}", self.words.room(room), obstacle.words());
                return Ok(Attempt::Unsettled { cause, may_widen: false });
            }
        }
        let mut search = Search::new(symbolic, reach, self.graph, self.words.story, self.budget);
        let mut winning = None;
        let mut attempt = self
            .conclude(&mut search, &mut winning)
            .inspect_err(|_| *crowded = explain::crowded(&search.symbolic, self.graph, self.words))?;
        if let Attempt::Settled(proof) = &mut attempt {
            proof.endings = endings::list(&mut search, self.words.story)?;
            proof.states = search.symbolic.diagrams.count(search.reach.states);
        }
        self.with_race(attempt, &mut search, winning)
    }

    /// Counting timers that race may show that a win, or a fault that would not play, never comes about.
    fn with_race(self, attempt: Attempt, search: &mut Search, winning: Option<Set>) -> Spent<Attempt> {
        let is_proved = matches!(&attempt, Attempt::Settled(proof) if proof.verdict == Verdict::Proved);
        let may_improve = match &attempt {
            Attempt::Settled(proof) => proof.verdict == Verdict::DeadEnd,
            attempt => matches!(attempt, Attempt::Unsettled { may_widen: false, .. }),
        };
        if self.graph.clock_unit.is_some() || !(is_proved || may_improve) {
            return Ok(attempt);
        }
        let scripts = races::contenders(self.machine, self.graph, self.words.story);
        // Clocks cannot tell whether brief timers leave the player time to act.
        if scripts.is_empty() || (!is_proved && !self.machine.interruptions.is_empty()) {
            return Ok(attempt);
        }
        self.budget.begin("following timers that race");
        if is_proved && let Some(winning) = winning {
            let is_sure = self.doubts(search)?.is_empty() && search.symbolic.levels.party.unknown().next().is_none();
            let (trust, Search { symbolic, reach, .. }) =
                (if is_sure { Trust::Possible } else { Trust::Certain }, &mut *search);
            let is_won = || symbolic.wins_in_any_order(winning, trust, self.graph, reach);
            if self.budget.optional(self.prover.share().saturating_mul(10), is_won) == Some(true) {
                return Ok(attempt);
            }
        }
        Ok(Attempt::Racing { race: Race::new(scripts, search, self.graph, self.words.story)?, untimed: attempt.into() })
    }

    /// `won` gets the states that can be won with no retry, once they are known.
    fn conclude(self, search: &mut Search, won: &mut Option<Set>) -> Spent<Attempt> {
        let replay = Replay {
            bundle: self.prover.bundle,
            graph: self.graph,
            machine: self.machine,
            words: self.words,
            budget: self.budget,
        };
        if let Some(attempt) = self.invariants(search, &replay)? {
            return Ok(attempt);
        }
        if let Some(flag) = search.symbolic.kept_flag(self.graph, self.words.story, &search.reach)? {
            return Ok(Attempt::Unsettled { cause: self.words.kept(flag), may_widen: false });
        }
        self.budget.begin("working back from the end");
        search.stalls = search.symbolic.stalls(Trust::Possible, &search.reach)?;
        if !search.stalls.rests.is_empty() && self.words.story.ops().any(|op| op.timing() == Timing::Computed) {
            let cause = "a script may take control again before the player can act, and how soon is given by an expression. \
                         Put a wait of a plain 300 ms or more beside it";
            return Ok(Attempt::Unsettled { cause: cause.into(), may_widen: false });
        }
        *won = self.winning(search)?;
        let Some(winning) = *won else {
            let finding = explain::unwinnable(search, self.graph, self.words)?;
            return Ok(Attempt::Settled(Proof::new(Verdict::Unwinnable, vec![finding])));
        };
        let Search { symbolic, stalls, reach, .. } = search;
        let safe = symbolic.with_retries(winning, Trust::Possible, stalls, reach)?;
        if safe != reach.states || !symbolic.spoilers(stalls, safe, reach)?.is_empty() {
            return self.dead_ends(search, &replay, safe);
        }
        let doubts = self.doubts(search)?;
        let steps = doubts.iter().map(|doubt| doubt.0).collect::<Vec<_>>();
        let has_large_stack = search.symbolic.levels.party.unknown().next().is_some();
        if (has_large_stack || !doubts.is_empty()) && !Self::is_certain(search, &steps)? {
            let doubt = doubts.iter().find(|doubt| matches!(doubt.1, Uncertainty::Count(_))).or(doubts.first());
            let cause = doubt.map_or_else(|| LARGE_STACK.into(), |doubt| self.words.doubt(doubt.1, self.graph));
            return self.unsettled(search, cause);
        }
        if self.has_walkthrough {
            return Ok(Attempt::Settled(Proof::new(Verdict::Proved, Vec::new())));
        }
        self.budget.begin("playing the walkthrough");
        match replay.play(search, Aim::Reachable(Goal { states: None, within: winning, is_tight: true }))? {
            Ok(played) => Ok(Attempt::Settled(Proof {
                walkthrough: Some(played.playthrough),
                ..Proof::new(Verdict::Proved, Vec::new())
            })),
            Err(why) => {
                self.unsettled(search, format!("no dead end was found, but no walkthrough could be played: {why}"))
            }
        }
    }

    /// The reachable states that can be won with no retry; none if the game cannot be won from its start.
    fn winning(self, search: &mut Search) -> Spent<Option<Set>> {
        let Search { symbolic, stalls, reach, .. } = search;
        let (last, ends_at_once) = symbolic.sources(&[StepId::END], Trust::Possible, reach)?;
        if last.is_empty() && !ends_at_once {
            return Ok(None);
        }
        let diagrams = &mut symbolic.diagrams;
        let (last, playable) = (diagrams.without(last, stalls.rests)?, diagrams.without(reach.states, stalls.rests)?);
        let backwards = diagrams.backwards(&reach.moves)?;
        let winning = diagrams.closure(last, &backwards, playable)?;
        if stalls.rests.is_empty() {
            return Ok(Some(winning));
        }
        let start = self.machine.start;
        let wins = symbolic.wins(winning, Trust::Possible, &self.machine.steps_from([start]))?.of(start);
        Ok((!symbolic.diagrams.both(wins, reach.blank)?.is_empty()).then_some(winning))
    }

    /// Whether every state can be won, and control always comes back, whichever way each of the `doubts` goes.
    fn is_certain(search: &mut Search, doubts: &[StepId]) -> Spent<bool> {
        let Search { symbolic, reach, .. } = search;
        let mut stalls = symbolic.stalls(Trust::Certain, reach)?;
        if !stalls.rests.is_empty() {
            return Ok(false);
        }
        let won = symbolic.certain_wins(doubts, reach)?;
        Ok(symbolic.with_retries(won, Trust::Certain, &mut stalls, reach)? == reach.states
            && symbolic.spoilers(&stalls, reach.states, reach)?.is_empty())
    }

    /// The unsure forks that can be got to.
    fn doubts(self, search: &mut Search) -> Spent<Vec<(StepId, Uncertainty)>> {
        let mut doubts = Vec::new();
        for step in (0..self.machine.steps.len()).map(StepId::new) {
            if let Some(Fork::Unsure(doubt)) = self.machine.fork(step)
                && search.symbolic.gets_to(&[step], &search.reach)?
            {
                doubts.push((step, doubt));
            }
        }
        Ok(doubts)
    }

    fn unsettled(self, search: &mut Search, cause: String) -> Spent<Attempt> {
        Ok(Attempt::Unsettled {
            cause,
            may_widen: self.doubts(search)?.iter().any(|doubt| matches!(doubt.1, Uncertainty::Count(_))),
        })
    }

    fn invariants(self, search: &mut Search, replay: &Replay) -> Spent<Option<Attempt>> {
        self.budget.begin("checking the invariants");
        let (mut findings, mut failure) = (Vec::new(), None);
        for (index, &guard) in self.machine.invariants.iter().enumerate() {
            let broken = search.symbolic.diagrams.image(search.reach.states, search.symbolic.guard(guard), Set::ALL)?;
            if broken.is_empty() {
                continue;
            }
            let aim = Aim::Reachable(Goal { states: Some(broken), within: search.reach.states, is_tight: false });
            let invariant = format!("invariant {}", index + 1);
            match replay.play(search, aim) {
                Ok(Ok(played)) => findings.push(Finding {
                    cause: format!("{invariant} holds {}", played.moment),
                    written: self.words.invariant_place(index),
                    trace: Some(played.playthrough),
                }),
                Ok(Err(why)) => {
                    failure = Some(format!("{invariant} seems to hold, but no trace could be played: {why}"))
                }
                Err(stop) if findings.is_empty() => return Err(stop),
                Err(_) => break,
            }
        }
        if findings.is_empty() {
            return failure.map(|cause| self.unsettled(search, cause)).transpose();
        }
        Ok(Some(faults(Verdict::Invariant, findings, failure.is_some())))
    }

    fn dead_ends(self, search: &mut Search, replay: &Replay, winning: Set) -> Spent<Attempt> {
        self.budget.begin("finding how the game is lost");
        let mut losses = Losses::new(search, winning)?;
        let (mut findings, mut blamed, mut failure) = (Vec::new(), FxHashSet::default(), None);
        let mut find_another = |findings: &mut Vec<Finding>| -> Spent<bool> {
            while let Some(loss) = losses.next(search)? {
                let played = replay.play(search, Aim::Lose(&loss, winning))?;
                if played.is_ok() {
                    losses.settle(search, &loss);
                }
                match played {
                    Ok(played) if blamed.insert(played.blame) => {
                        let lost = explain::spoilt(search, &played, self.words).or_else(|| {
                            let lost = || explain::lost(search, &played, winning, self.graph, self.words, self.budget);
                            self.budget.optional(self.prover.share(), lost).flatten()
                        });
                        let lost = lost.unwrap_or_else(|| "the end can never be reached".into());
                        let (cause, written) = (format!("{}, {lost}", played.moment), played.written);
                        findings.push(Finding { cause, written, trace: Some(played.playthrough) });
                        return Ok(true);
                    }
                    Ok(_) => {}
                    Err(why) => failure = Some(why),
                }
            }
            Ok(false)
        };
        if !find_another(&mut findings)? {
            let why = failure.unwrap_or_default();
            return self
                .unsettled(search, format!("there seems to be a dead end, but no trace of it could be played: {why}"));
        }
        let is_complete = self.budget.optional(self.prover.share().saturating_mul(2), || {
            while findings.len() < MOST_FINDINGS || self.prover.thorough {
                if !find_another(&mut findings)? {
                    return Ok(true);
                }
            }
            Ok(false)
        });
        Ok(faults(Verdict::DeadEnd, findings, is_complete != Some(true)))
    }
}

fn faults(verdict: Verdict, mut findings: Vec<Finding>, has_more_findings: bool) -> Attempt {
    findings.sort_by_key(|finding| finding.trace.as_ref().map(|trace| trace.steps.len()));
    Attempt::Settled(Proof { has_more_findings, ..Proof::new(verdict, findings) })
}
