//! The journal and the achievements, as the menus show them. Texts are translated and filled.
#![allow(missing_docs)]

use std::collections::BTreeSet;

use wayfare_format::{AchievementDef, Objective};

use super::View;
use crate::rules::Context;

/// An objective in the journal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    pub id: String,
    pub title: String,
    pub done: bool,
    pub optional: bool,
    /// How many parents it has.
    pub depth: usize,
}

/// An entry of the notebook.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Note {
    pub id: String,
    pub title: Option<String>,
    pub text: String,
}

/// One of the game's achievements.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Achievement {
    pub id: String,
    pub title: String,
    pub description: Option<String>,
    /// Its texts should not be shown until it is won.
    pub hidden: bool,
    pub won: bool,
}

impl View<'_> {
    pub fn journal(&self) -> Vec<Goal> {
        let under = |parent, depth| {
            let all = self.story.objectives.iter().enumerate();
            let children = all.filter(move |(_, objective)| objective.parent == parent);
            children.rev().map(move |(index, objective)| (index as u32, objective, depth))
        };
        let (mut goals, mut next): (_, Vec<(u32, &Objective, usize)>) = (Vec::new(), under(None, 0).collect());
        while let Some((index, objective, depth)) = next.pop() {
            let done = self.test(&objective.done, Context::GAME);
            if done || self.test(&objective.visible, Context::GAME) {
                let (id, title) = (self.story[objective.id].to_owned(), self.shown(objective.title, Context::GAME));
                goals.push(Goal { id, title, done, optional: objective.optional, depth });
                next.extend(under(Some(index), depth + 1));
            }
        }
        goals
    }

    pub fn notebook(&self) -> Vec<Note> {
        let notes = self.facts.notebook().iter().filter_map(|&id| self.story.notes.iter().find(|note| note.id == id));
        notes
            .map(|note| Note {
                id: self.story[note.id].to_owned(),
                title: note.title.map(|title| self.shown(title, Context::GAME)),
                text: self.shown(note.text, Context::GAME),
            })
            .collect()
    }

    pub fn achievements(&self, won: &BTreeSet<String>) -> Vec<Achievement> {
        let shown = |achievement: &AchievementDef| Achievement {
            id: self.story[achievement.id].to_owned(),
            title: self.shown(achievement.title, Context::GAME),
            description: achievement.description.map(|text| self.shown(text, Context::GAME)),
            hidden: achievement.hidden,
            won: won.contains(&self.story[achievement.id]),
        };
        self.story.achievements.iter().map(shown).collect()
    }
}
