//! Flags, room variables and their values.

use wayfare_format::*;

use super::Lowering;
use crate::diagnostics::{Code, Role, Span};
use crate::syntax::{FlagValue, Word};

impl Lowering<'_, '_> {
    fn flag(&mut self, word: &Word) -> Option<Flag> {
        match &**word {
            "travel.world" => return Some(Flag::Travel(TravelFlag::World)),
            "travel.trip" => return Some(Flag::Travel(TravelFlag::Trip)),
            "travel.left" => return Some(Flag::Travel(TravelFlag::Left)),
            "travel.open" => return Some(Flag::Travel(TravelFlag::Open)),
            _ if word.is_lost() => return None,
            _ if word.is_empty() || word.starts_with('!') => {
                self.invalid(word.span, format!("\"{word}\" cannot be the name of a flag"));
                return None;
            }
            _ => {}
        }
        let (room, contents, id) = self.split(word);
        let is_scoped = self.story.travel.is_scoped(word);
        let is_declared = || self.story.names.find(id).is_some_and(|id| contents.vars.contains_key(&id));
        if id.len() < word.len() && (!is_scoped || is_declared()) {
            let (_, name) = self.local(Code::UnknownVariable, "variable", word, |contents| &contents.vars)?;
            return Some(room.map_or(Flag::Here(name), |room| Flag::Of(room, name)));
        }
        self.record_flag(Role::Uses, word);
        let name = self.name(word);
        if self.flags.insert(name) {
            self.story.flags.push(name);
        }
        Some(if is_scoped { Flag::Scoped(name) } else { Flag::Global(name) })
    }

    pub(crate) fn flag_to_read(&mut self, word: &Word) -> Option<Flag> {
        let flag = self.flag(word)?;
        if let Flag::Global(name) | Flag::Scoped(name) = flag {
            self.usage.flags_read.entry(name).or_insert(word.span);
        }
        Some(flag)
    }

    pub(crate) fn flag_to_set(&mut self, word: &Word) -> Option<Flag> {
        let flag = self.flag_to_unset(word)?;
        if let Flag::Global(name) | Flag::Scoped(name) = flag {
            self.record_flag(Role::Sets, word);
            self.usage.flags_set.entry(name).or_insert(word.span);
        }
        Some(flag)
    }

    pub(crate) fn flag_to_unset(&mut self, word: &Word) -> Option<Flag> {
        let flag = self.flag(word)?;
        if matches!(flag, Flag::Travel(_)) {
            self.invalid(word.span, format!("the flag \"{word}\" can only be read"));
            return None;
        }
        Some(flag)
    }

    pub(crate) fn value(&mut self, value: &FlagValue) -> Value {
        match value {
            FlagValue::Bool(value) => Value::Bool(*value),
            FlagValue::Int(value) => Value::Int(*value),
            FlagValue::Fraction(value) => Value::of_real(*value),
            FlagValue::Text(text) => {
                let word = self.name(text);
                self.words.entry(word).or_insert(text.span);
                Value::Text(word)
            }
        }
    }
}

/// The flag that `reach_stage` sets.
pub(crate) fn stage_flag(stage: &Word) -> Word {
    Word::new(&format!("world.stages.{stage}"), stage.span)
}

/// The flag that holds the id of a character's costume.
pub(crate) fn costume_flag(character: &str, span: Span) -> Word {
    Word::new(&format!("costume.{character}"), span)
}
