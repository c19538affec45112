//! Proves that every save of an earlier release can still be won.
//!
//! | Stage | Module |
//! |---|---|
//! | unfold the old release, and the new one with all that old saves can bring | `model`, `translation` |
//! | put both in one graph, with the load between them | `union`, `loading`, `writer` |
//! | note where a save can be made during a sequence | `saves` |
//! | find all saves, load them, and judge the states that they lead to | `analysis` |
//! | make a failing save on the engine | `witness` |
//! | work out a migration, and prove the game again with it | `advice`, `terms` |

mod advice;
mod analysis;
mod loading;
mod model;
mod runaway;
mod saves;
mod terms;
mod translation;
mod union;
mod witness;
mod writer;

use wayfare_compiler::lint::hidden_targets;
use wayfare_engine::{Bundle, Game};
use wayfare_format::{Migration, Story};

use self::analysis::{Analysis, Inquiry, Trouble};
use self::model::Model;
use self::witness::{Stranded, Witness};
use crate::budget::{Budget, Spent};
use crate::graph::{Fork, Uncertainty};
use crate::machine::Step;
use crate::pointer;
use crate::proof::{Finding, Mend, Proof, Verdict};
use crate::prover::{Origin, Prover};
use crate::search::Search;
use crate::unfold::Depth;
use crate::verdict::{self, DEPTHS, VALUES, WIDENINGS};
use crate::words::Words;

/// How many commands an advised migration may have.
const MOST_COMMANDS: usize = 16;
/// What the search for a migration may spend, in checks of the budget.
const SHARE: u64 = 30_000;

enum Outcome {
    /// With how many states at rest were told apart.
    Sound(f64),
    /// With a save that the engine has made, and a command that may mend some.
    Failing(Option<Stranded>, Option<String>),
    Unknown(String),
}

#[derive(Clone, Copy)]
struct Update<'a> {
    old: &'a Bundle,
    /// Of the new release as the author has it.
    prover: Prover<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// A failure counts only with a save that shows it.
    Verdict,
    /// With whether to keep the flags that do not matter, for the migration's conditions.
    Advice(bool),
}

pub(crate) fn prove(prover: Prover, old: &Bundle, budget: &Budget) -> Proof {
    let prover = Prover { origin: Origin::NewGame, ..prover };
    if let Some(cause) = refusal(old.story(), prover.bundle.story()) {
        let findings = vec![Finding { cause, written: None, trace: None }];
        return Proof { is_of_old_saves: true, ..Proof::new(Verdict::DeadEnd, findings) };
    }
    let own = pointer::prove(prover, budget);
    if own.verdict != Verdict::Proved {
        return own;
    }
    Update { old, prover }.prove(own, budget).unwrap_or_else(|stop| verdict::given_up(prover, stop, &[], budget))
}

fn refusal(old: &Story, new: &Story) -> Option<String> {
    let (was, is) = (old.save_version, new.save_version);
    if old.id != new.id {
        Some(format!("every save is refused: the game's id was \"{}\", and is \"{}\"", old.id, new.id))
    } else {
        (was > is).then(|| format!("every save is refused: saveVersion was {was}, and is {is}"))
    }
}

impl<'a> Update<'a> {
    /// `own` is the proof of the new release from its own start.
    fn prove(self, own: Proof, budget: &Budget) -> Spent<Proof> {
        let states = match self.examine(self.prover, Purpose::Verdict, budget)? {
            Outcome::Sound(states) => states,
            Outcome::Failing(Some(first), _) => return Ok(self.with_advice(first, budget)),
            Outcome::Failing(None, _) => {
                let why = "some old saves seem to be stranded, but none of them could be made on the engine. The proof allows \
                           for more saves than there are where a timer has to be beaten, a default has changed, or triggers have";
                return Ok(Proof::unknown(why.into()));
            }
            Outcome::Unknown(why) => return Ok(Proof::unknown(why)),
        };
        let hidden = hidden_targets(self.prover.bundle);
        if !hidden.is_empty() {
            match self.examine(Prover { hidden: &hidden, ..self.prover }, Purpose::Advice(false), budget)? {
                Outcome::Sound(_) => {}
                Outcome::Unknown(why) => return Ok(Proof::unknown(why)),
                Outcome::Failing(..) => {
                    let why = "after an old save, the win may need a target that cannot be tapped. `wayfare check` lists those";
                    return Ok(Proof::unknown(why.into()));
                }
            }
        }
        Ok(Proof { states, is_of_old_saves: true, ..own })
    }

    /// Adds a command at a time to a migration, until the game with that migration is proved.
    fn with_advice(self, first: Stranded, budget: &Budget) -> Proof {
        let (verdict, mut found, mut mend) = (first.verdict, vec![first], None);
        for clues in [true, false] {
            let share = if self.prover.thorough { u64::MAX } else { SHARE };
            mend = mend.or_else(|| budget.optional(share, || self.advise(clues, &mut found, budget)).flatten());
        }
        let findings = found.into_iter().filter(|it| it.verdict == verdict).map(|it| it.finding).collect();
        Proof { is_of_old_saves: true, has_more_findings: mend.is_none(), mend, ..Proof::new(verdict, findings) }
    }

    fn advise(self, clues: bool, found: &mut Vec<Stranded>, budget: &Budget) -> Spent<Option<Mend>> {
        let (was, is) = (self.old.story().save_version, self.prover.bundle.story().save_version);
        let (from, mut commands) = (was.max(is - 1), Vec::new());
        let mut bundle = self.prover.bundle.clone();
        while commands.len() <= MOST_COMMANDS {
            match self.examine(Prover { bundle: &bundle, ..self.prover }, Purpose::Advice(clues), budget)? {
                Outcome::Sound(_) => {
                    let step = format!("{{ from: {from}, do: [\n  {},\n] }}", commands.join(",\n  "));
                    return Ok(Some(Mend { step, save_version: from.saturating_add(1) }));
                }
                Outcome::Failing(stranded, command) => {
                    found.extend(stranded.filter(|new| found.iter().all(|known| known.fault != new.fault)));
                    let Some(command) = command.filter(|command| !commands.contains(command)) else { break };
                    commands.push(command);
                }
                Outcome::Unknown(_) => break,
            }
            let Some(mended) = with_migration(self.prover.bundle, from, &commands) else { break };
            bundle = mended;
        }
        Ok(None)
    }

    fn examine(self, prover: Prover, purpose: Purpose, budget: &Budget) -> Spent<Outcome> {
        let (mut depth, mut breadth) = (0, 0);
        let is_mended = prover.bundle.story().migrations.len() > self.prover.bundle.story().migrations.len();
        while let Some(&(repeats, nesting)) = DEPTHS.get(depth) {
            budget.begin("reading the rules of both releases");
            budget.keep(0);
            let limits = Depth { repeats, nesting, guesses_worlds: repeats <= 2, values: VALUES[breadth] };
            let model = match Model::new(prover, self.old, limits, purpose == Purpose::Advice(true), budget)? {
                Ok(model) => model,
                Err(why) => return Ok(Outcome::Unknown(why)),
            };
            for width in 0..=WIDENINGS {
                let machines = model.machines(width, budget)?;
                let old = Words { story: self.old.story(), source_map: None };
                let new = Words::of(prover);
                let inquiry = Inquiry { model: &model, machines: &machines, old, new, memory: prover.memory, budget };
                let is_vague = |step: &Step| matches!(step, Step::Fork(Fork::Unsure(Uncertainty::Count(_)), _));
                let may_widen =
                    width < WIDENINGS && purpose == Purpose::Verdict && machines.old.steps.iter().any(is_vague);
                match inquiry.analyse()? {
                    Ok(analysis) => match self.conclude(inquiry, analysis, purpose, is_mended)? {
                        Outcome::Failing(None, _) if may_widen => {}
                        outcome => return Ok(outcome),
                    },
                    Err(Trouble::TooDeep) => {
                        depth += 1;
                        break;
                    }
                    Err(Trouble::Beyond(_, true)) if breadth + 1 < VALUES.len() => {
                        breadth += 1;
                        break;
                    }
                    Err(Trouble::Unsettled(_, true)) if width < WIDENINGS => {}
                    Err(Trouble::Beyond(why, _) | Trouble::Unsettled(why, _)) => return Ok(Outcome::Unknown(why)),
                }
            }
        }
        Ok(Outcome::Unknown("some commands run themselves without end".into()))
    }

    fn conclude<'b>(
        self,
        inquiry: Inquiry<'a, 'b>,
        analysis: Analysis<'a, 'b>,
        purpose: Purpose,
        is_mended: bool,
    ) -> Spent<Outcome> {
        let Analysis { mut symbolic, reach, starts, notes, fresh, states } = analysis;
        if starts.iter().all(|start| start.failing.is_empty()) {
            return Ok(Outcome::Sound(states));
        }
        let budget = inquiry.budget;
        budget.begin("working out a migration");
        let command =
            if purpose == Purpose::Verdict { None } else { advice::advise(inquiry, &mut symbolic, &starts, fresh)? };
        if purpose != Purpose::Verdict && !is_mended {
            return Ok(Outcome::Failing(None, command));
        }
        budget.begin("making a save that fails");
        let mut search = Search::new(symbolic, reach, &inquiry.model.union.graph, self.old.story(), budget);
        let (old, prover) = (self.old, self.prover);
        let mut witness =
            Witness { inquiry, search: &mut search, notes: &notes, old, prover, tried: Default::default() };
        Ok(Outcome::Failing(witness.find(&starts)?, command))
    }
}

/// The game with one more step of migration, compiled from the text that the author is shown.
fn with_migration(bundle: &Bundle, from: u32, commands: &[String]) -> Option<Bundle> {
    let mut game = Game::new(bundle.clone(), 0);
    let block = wayfare_compiler::playscript::compile(&mut game, &format!("[{}]", commands.join(", "))).ok()?;
    let mut story = game.story_mut().clone();
    story.migrations.push(Migration { from, commands: Some(block), ..Migration::default() });
    story.save_version = from.checked_add(1)?;
    Some(bundle.with_story(story))
}
