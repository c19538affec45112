//! The topics of a conversation.

use wayfare_format::*;

use crate::content::{Conversation, Game, Topic, YarnTalk};
use crate::symbols::{Draft, Gap, Lowering, Origin};
use crate::syntax::{Either, Renamed, Word, hash_text, mix};

/// The hash of a menu without its wording.
fn skeleton(topics: &[Topic]) -> u64 {
    topics.iter().fold(0, |hash, topic| {
        let parts = [
            // These two decide how many marks begin the topic's branch.
            topic.id.is_some().into(),
            (topic.once == Some(true)).into(),
            topic.when.as_ref().map_or(0, |when| when.fingerprint),
            topic.commands.as_ref().map_or(0, |commands| commands.skeleton),
            skeleton(&topic.topics),
        ];
        parts.into_iter().fold(mix(hash, 1), mix)
    })
}

impl Lowering<'_, '_> {
    pub(super) fn conversation(&mut self, game: &Game, actor: &Word, talk: &Conversation) -> BlockId {
        match talk {
            Either::Left(topics) => self.menus(game, actor, topics),
            Either::Right(talk) => self.yarn_talk(actor, talk),
        }
    }

    /// The conversation that an actor has from their character, if that has one.
    pub(super) fn own_conversation(&mut self, game: &Game, actor: &Word, character: &Word) -> Option<BlockId> {
        Some(self.yarn_talk(actor, game.characters.find(character)?.talk.as_ref()?))
    }

    fn yarn_talk(&mut self, actor: &Word, YarnTalk { yarn, span, .. }: &YarnTalk) -> BlockId {
        let draft = Draft::of(self.dialogue(&Draft::default(), yarn).into_iter().collect());
        let owner = format!("talk {}", self.former.first(Renamed::Prop, actor));
        let origin = Origin { owner: &owner, label: &format!("the conversation of \"{actor}\""), span: *span };
        self.block(origin, hash_text(&self.former.first(Renamed::Id, yarn)), draft)
    }

    fn menus(&mut self, game: &Game, actor: &Word, topics: &[Topic]) -> BlockId {
        let mut draft = Draft::default();
        let talk = game.global_talk.as_ref();
        let (source, mut offers, menu) = self.menu(&mut draft, topics);
        let bye = self.text_or(talk.and_then(|talk| talk.bye.as_ref()), "Bye", "topic");
        offers.push(Offer { text: bye, when: Cond::Always, to: draft.next() });
        if let Some(line) = talk.and_then(|talk| talk.bye_line.as_ref()) {
            let text = self.spoken(line, Some(self.symbols.first_hero));
            draft.ops.push(Op::Stage(StageOp::Say { who: Ref::Hero, text, voice: None, mood: None }));
        }
        draft.fill(menu, Op::Flow(Flow::Topics { offers }));
        let owner = format!("talk {}", self.former.first(Renamed::Prop, actor));
        let label = format!("the conversation of \"{actor}\"");
        self.worded_block(Origin { owner: &owner, label: &label, span: actor.span }, source, skeleton(topics), draft)
    }

    /// Leaves a gap for a menu and writes its topics' branches. Returns the hash of their source, their offers and the
    /// gap.
    fn menu(&mut self, draft: &mut Draft, topics: &[Topic]) -> (u64, Vec<Offer>, Gap) {
        let (start, menu, mut offers, mut source) = (draft.next(), draft.gap(), Vec::new(), 0);
        for topic in topics {
            let text = self.text_of(&topic.topic, "", Some(self.symbols.first_hero), "topic");
            offers.push(self.offer(draft, (topic.span, &topic.id), text, &topic.when, topic.once));
            draft.ops.push(Op::Stage(StageOp::Say { who: Ref::Hero, text, voice: None, mood: None }));
            if let Some(commands) = &topic.commands {
                self.commands(draft, commands);
            }
            let parts = [
                self.former.hash_wording(&topic.topic.text),
                topic.when.as_ref().map_or(0, |when| when.fingerprint),
                topic.commands.as_ref().map_or(0, |commands| commands.fingerprint),
                draft.next().into(),
            ];
            source = parts.into_iter().fold(source, mix);
            if topic.topics.is_empty() {
                draft.ops.push(Op::Flow(Flow::Jump(start)));
            } else {
                let (inner, mut offers, submenu) = self.menu(draft, &topic.topics);
                offers.push(Offer { text: self.text_or(None, "Back", "topic"), when: Cond::Always, to: start });
                draft.fill(submenu, Op::Flow(Flow::Topics { offers }));
                source = mix(source, inner);
            }
        }
        (source, offers, menu)
    }
}
