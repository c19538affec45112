//! Commands that hold other commands.

use wayfare_format::*;

use super::{Commands, Condition, Mentions, all, not};
use crate::symbols::{Draft, Lowering};
use crate::syntax::declaring::*;

records! {
    /// One option of a `choice`.
    ChoiceOption "an option" {
        /// Lets a save know it after its text is edited, and lets `seen` test it.
        id: Option<Word>,
        /// What the menu shows. It is not spoken.
        text: Line,
        /// It is offered only while this holds.
        when "if": Option<Condition>,
        /// It is not offered again once picked.
        once: Option<bool>,
        /// What picking it does.
        commands "do": Option<Commands>,
    }
}

forms! {
    /// A command that holds lists of commands.
    BlockCommand "command" {
        If {
            /// Runs `then` if this condition holds, and otherwise `else`.
            when "if": Condition,
            /// What to do if it holds.
            then: Commands,
            /// What to do if it does not.
            otherwise "else": Option<Commands>,
        }
        Once {
            /// Runs these commands the first time only.
            once: Commands,
            /// Lets a save know the block after it is edited or moved. Blocks of one room with one id share their count.
            id: Option<Word>,
        }
        Nth {
            /// Runs the next of these lists each time, and stays on the last.
            nth: Vec<Commands>,
            /// As for `once`.
            id: Option<Word>,
        }
        Cycle {
            /// Runs the next of these lists each time, and starts again after the last.
            cycle: Vec<Commands>,
            /// As for `once`.
            id: Option<Word>,
        }
        Random {
            /// Runs one of these lists, picked by chance.
            random: Vec<Commands>,
            /// A name for your own use.
            _id "id": Option<Word>,
        }
        Parallel {
            /// Runs several lists at once, and waits for all. They cannot hold `goto`, `back`, `travel_to`, `choice`,
            /// `ask`, `talk`, `yarn`, `savepoint`, `retry` or `end`.
            parallel: Vec<Commands>,
        }
        Cutscene {
            /// Runs commands that the player may skip as one.
            cutscene: Commands,
        }
        Choice {
            /// Waits for the player to pick one of these options. With none on offer it is passed over.
            choice: Vec<ChoiceOption>,
        }
    }
}

impl BlockCommand {
    /// The lists of commands directly inside it.
    pub fn lists(&self) -> Vec<&Commands> {
        match self {
            Self::If { then, otherwise, .. } => [then].into_iter().chain(otherwise).collect(),
            Self::Once { once: list, .. } | Self::Cutscene { cutscene: list } => vec![list],
            Self::Nth { nth: lists, .. }
            | Self::Cycle { cycle: lists, .. }
            | Self::Random { random: lists, .. }
            | Self::Parallel { parallel: lists } => lists.iter().collect(),
            Self::Choice { choice } => choice.iter().filter_map(|option| option.commands.as_ref()).collect(),
            Self::Unread => Vec::new(),
        }
    }

    pub(super) fn mention<'s>(&'s self, mentions: &mut Mentions<'s>) {
        if let Self::Choice { choice } = self {
            mentions.topics.extend(choice.iter().flat_map(|option| &option.id));
        }
        mentions.commands(self.lists());
    }
}

impl Lowering<'_, '_> {
    pub(super) fn block_command(&mut self, draft: &mut Draft, command: &BlockCommand, span: Span) {
        match command {
            BlockCommand::Unread => {}
            BlockCommand::If { when, then, otherwise } => {
                self.expressions.may_roll = true;
                let (when, test) = (self.condition(when), draft.gap());
                self.expressions.may_roll = false;
                self.commands(draft, then);
                let past = otherwise.iter().map(|_| draft.gap()).collect();
                draft.fill(test, Op::Flow(Flow::Unless(when, draft.next())));
                if let Some(otherwise) = otherwise {
                    self.commands(draft, otherwise);
                }
                draft.join(past);
            }
            BlockCommand::Once { once, .. } => {
                let Some(tally) = self.tally(span) else { return };
                let test = draft.gap();
                draft.ops.push(Op::Effect(Effect::Mark(tally)));
                self.commands(draft, once);
                draft.fill(test, Op::Flow(Flow::Unless(not(Cond::Tallied(tally)), draft.next())));
            }
            BlockCommand::Nth { nth: lists, .. } | BlockCommand::Cycle { cycle: lists, .. } => {
                let Some(tally) = self.tally(span) else { return };
                let wraps = matches!(command, BlockCommand::Cycle { .. });
                let pick = |branches| Op::Flow(Flow::Next { tally, branches, wraps });
                draft.branches(lists, |draft, list| self.commands(draft, list), pick);
            }
            BlockCommand::Random { random, .. } => {
                draft.branches(
                    random,
                    |draft, list| self.commands(draft, list),
                    |branches| Op::Flow(Flow::Random { branches }),
                );
            }
            BlockCommand::Cutscene { cutscene } => {
                let head = draft.gap();
                self.commands(draft, cutscene);
                draft.fill(head, Op::Flow(Flow::Cutscene { end: draft.next() }));
            }
            BlockCommand::Parallel { parallel } if parallel.is_empty() => {}
            BlockCommand::Parallel { parallel } => {
                let (head, outer) = (draft.gap(), std::mem::replace(&mut draft.in_parallel, true));
                let end_of = |list| {
                    self.commands(draft, list);
                    draft.next()
                };
                let ends = parallel.iter().map(end_of).collect();
                draft.fill(head, Op::Flow(Flow::Parallel { ends }));
                draft.in_parallel = outer;
            }
            BlockCommand::Choice { choice } => {
                self.not_in_parallel(draft, "choice", span);
                self.choice(draft, choice);
            }
        }
    }

    /// Begins a branch by marking it as picked, and returns the offer that leads to it.
    pub(crate) fn offer(
        &mut self,
        draft: &mut Draft,
        (span, id): (Span, &Option<Word>),
        text: TextId,
        when: &Option<Condition>,
        once: Option<bool>,
    ) -> Offer {
        let (to, tally) = (draft.next(), self.tally(span));
        let fresh = tally.filter(|_| once == Some(true)).map_or(Cond::Always, |tally| not(Cond::Tallied(tally)));
        draft.offers.push((to, span));
        draft
            .ops
            .extend(tally.into_iter().chain(id.as_ref().map(|id| self.seen_tally(id))).map(Effect::Mark).map(Op::from));
        Offer { text, when: all(vec![fresh, self.when(when)]), to }
    }

    fn choice(&mut self, draft: &mut Draft, options: &[ChoiceOption]) {
        let (head, mut offers, mut ends) = (draft.gap(), Vec::new(), Vec::new());
        for option in options {
            let text = self.text(&option.text, "choice");
            offers.push(self.offer(draft, (option.span, &option.id), text, &option.when, option.once));
            if let Some(commands) = &option.commands {
                self.commands(draft, commands);
            }
            ends.push(draft.gap());
        }
        draft.join(ends);
        draft.fill(head, Op::Flow(Flow::Choose { offers, otherwise: draft.next() }));
    }
}
