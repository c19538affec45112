//! Commands that change flags, and the state of what is in a room.

use wayfare_format::*;

use super::numbers::{Expression, OrExpr};
use crate::diagnostics::Code;
use crate::symbols::{Draft, Lowering, Types};
use crate::syntax::declaring::*;

const USUAL_ANSWER: u32 = 32;
const LONGEST_ANSWER: u32 = 200;
const USUAL_NUMBER: i64 = 999_999_999;

forms! {
    /// A command that sets a flag or a state.
    FlagCommand "command" {
        Set {
            /// Sets a flag to true, or with `[flag, value]` to that value.
            set: Either<Word, (Word, OrExpr<FlagValue>)>,
        }
        Unset {
            /// Clears a flag. A room variable becomes 0.
            unset: Word,
        }
        Inc {
            /// Adds to a flag.
            inc: Word,
            /// How much; it may be negative. Default 1.
            by: Option<OrExpr<i64>>,
            /// `[least, most]`: past one end the count goes on from the other.
            wrap: Option<Located<(i64, i64)>>,
        }
        Ask {
            /// Waits for the player to type an answer, and puts it in this flag.
            ask: Word,
            /// What is shown over the field.
            prompt: Option<Line>,
            /// The most characters of a text, up to 200. Default 32.
            max_length "maxLength": Option<Located<Count<1>>>,
            /// A text matches a word that the flag is compared with whatever its case.
            ignore_case "ignoreCase": Option<bool>,
            /// A text matches such a word whatever its spaces.
            ignore_spaces "ignoreSpaces": Option<bool>,
            /// The answer is a whole number, and no text.
            number: Option<bool>,
            /// The least number. Default 0.
            min: Option<i64>,
            /// The greatest number. Default 999,999,999.
            max: Option<i64>,
        }
        Prop {
            /// `[prop, state]`: puts a prop or loose object in that state. Another room's is `'room.id'`.
            prop: (Word, Token),
        }
        Show {
            /// Shows a thing or a layer, whatever its `visible` says.
            show: Word,
        }
        Hide {
            /// Hides a thing or a layer, whatever its `visible` says.
            hide: Word,
        }
        Paste {
            /// Stamps one of the room's `brushes` over its tilemap, for good.
            paste: Word,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn flag_command(&mut self, draft: &Draft, command: &FlagCommand, span: Span) -> Option<Op> {
        Some(match command {
            FlagCommand::Unread => return None,
            FlagCommand::Set { set: Either::Left(flag) } => {
                Op::Effect(Effect::Set(self.flag_to_set(flag)?, Value::Bool(true)))
            }
            FlagCommand::Set { set: Either::Right((flag, Either::Right(Expression { expr, .. }))) } => {
                let flag = self.flag_to_set(flag)?;
                let expr = self.value_expression(expr, Types::ANY, Some(flag))?;
                Op::Effect(if let [Term::Value(value)] = expr.terms[..] {
                    Effect::Set(flag, value)
                } else {
                    Effect::Assign(flag, expr)
                })
            }
            FlagCommand::Set { set: Either::Right((flag, Either::Left(value))) } => {
                Op::Effect(Effect::Set(self.flag_to_set(flag)?, self.value(value)))
            }
            FlagCommand::Unset { unset } => match self.flag_to_unset(unset)? {
                variable @ (Flag::Here(_) | Flag::Of(..)) => Op::Effect(Effect::Set(variable, Value::Int(0))),
                flag => Op::Effect(Effect::Unset(flag)),
            },
            FlagCommand::Inc { inc, by, wrap } => {
                if let Some(wrap) = wrap.filter(|wrap| wrap.value.0 > wrap.value.1) {
                    self.invalid(wrap.span, "\"wrap\" is [least, most], and this least is more than its most");
                }
                let (flag, wrap) = (self.flag_to_set(inc)?, wrap.map(|wrap| wrap.value));
                Op::Effect(match by {
                    None => Effect::Inc { flag, by: 1, wrap },
                    Some(Either::Left(by)) => Effect::Inc { flag, by: *by, wrap },
                    Some(Either::Right(by)) => Effect::Assign(
                        flag,
                        added(flag, self.value_expression(&by.expr, Types::NUMBER, Some(flag))?, wrap),
                    ),
                })
            }
            FlagCommand::Ask { ask, prompt, max_length, ignore_case, ignore_spaces, number, min, max } => {
                self.not_in_parallel(draft, "ask", span);
                let is_for_text = max_length.is_some() || ignore_case.is_some() || ignore_spaces.is_some();
                let wants = if *number == Some(true) {
                    Wanted::Number { least: min.unwrap_or(0), most: max.unwrap_or(USUAL_NUMBER) }
                } else {
                    let max_length = max_length.map_or(USUAL_ANSWER, |length| length.value.0);
                    let [ignore_case, ignore_spaces] = [ignore_case, ignore_spaces].map(|it| *it == Some(true));
                    Wanted::Text { max_length, ignore_case, ignore_spaces, known: Vec::new() }
                };
                if let Some(why) = mistake_in(&wants, is_for_text, min.or(*max).is_some()) {
                    self.invalid(span, why);
                }
                let prompt = prompt.as_ref().map(|prompt| self.text(prompt, "question"));
                Op::Flow(Flow::Ask(Ask { flag: self.flag_to_set(ask)?, prompt, wants }))
            }
            FlagCommand::Prop { prop: (prop, state) } => {
                let (span, (prop, state)) = (prop.span, self.state(prop, state)?);
                self.usage.states_set.push((prop, self.site.owner, span));
                Op::Effect(Effect::SetState { prop, state })
            }
            FlagCommand::Show { show } => Op::Effect(Effect::Show { thing: self.thing_or_layer(show)?, shown: true }),
            FlagCommand::Hide { hide } => Op::Effect(Effect::Show { thing: self.thing_or_layer(hide)?, shown: false }),
            FlagCommand::Paste { paste } => {
                let (room, brush) = self.local(Code::UnknownBrush, "brush", paste, |contents| &contents.brushes)?;
                Op::Effect(Effect::Paste { room, brush })
            }
        })
    }
}

/// The flag plus `by`, which with `wrap` goes round between a least and a most.
fn added(flag: Flag, by: Expr, wrap: Option<(i64, i64)>) -> Expr {
    use Operator::{Add, Remainder, Subtract};
    let mut terms = [vec![Term::Flag(flag)], by.terms, vec![Term::Apply(Add)]].concat();
    if let Some((least, most)) = wrap {
        let count = most.saturating_sub(least).saturating_add(1);
        for (operator, number) in
            [(Subtract, least), (Remainder, count), (Add, count), (Remainder, count), (Add, least)]
        {
            terms.extend([Term::Value(Value::Int(number)), Term::Apply(operator)]);
        }
    }
    Expr { terms, ..by }
}

/// `is_for_text` and `is_for_number` say which kinds of field the `ask` was written with.
fn mistake_in(wants: &Wanted, is_for_text: bool, is_for_number: bool) -> Option<String> {
    Some(match *wants {
        Wanted::Number { .. } if is_for_text => {
            "a number has \"min\" and \"max\", and none of the fields for a text".into()
        }
        Wanted::Number { least, most } if least > most => "\"min\" is more than \"max\"".into(),
        Wanted::Text { .. } if is_for_number => "\"min\" and \"max\" need \"number: true\"".into(),
        Wanted::Text { max_length, .. } if max_length > LONGEST_ANSWER => {
            format!("\"maxLength\" is at most {LONGEST_ANSWER}")
        }
        Wanted::Number { .. } | Wanted::Text { .. } => return None,
    })
}
