//! Hotspots, props, actors and object types.

use wayfare_engine::Point;
use wayfare_format::*;

use super::geometry::Placing;
use super::used::Used;
use crate::commands::Condition;
use crate::content::{self, Game, Picture};
use crate::diagnostics::Code;
use crate::symbols::{Lowering, Site};
use crate::syntax::{Either, Line, OrNull, Table, Token, Word};

type Shuttle = Option<Either<bool, content::Shuttle>>;

impl Lowering<'_, '_> {
    /// What every thing has.
    pub(super) fn thing_def(
        &mut self,
        id: &Word,
        name: Option<&Line>,
        kinds: &[Word],
        visible: &Option<Condition>,
        default_verb: &Option<Word>,
    ) -> ThingDef {
        ThingDef {
            id: self.name(id),
            name: name.map(|name| self.text(name, "name")),
            interactive: name.is_some(),
            kinds: self.names(kinds),
            visible: self.when(visible),
            default_verb: default_verb.as_ref().and_then(|verb| self.verb(verb)),
            ..ThingDef::default()
        }
    }

    fn shuttle(&mut self, thing: &mut ThingDef, shuttle: &Shuttle) {
        match shuttle {
            None => {}
            Some(Either::Left(is_one)) => thing.shuttle = is_one.then_some(ShuttleDef { label: None }),
            Some(Either::Right(shuttle)) => {
                thing.shuttle =
                    Some(ShuttleDef { label: shuttle.label.as_ref().map(|label| self.text(label, "name")) });
            }
        }
        // A shuttle is there to be used, so its label serves as its name.
        if let (Some(shuttle), None) = (thing.shuttle, thing.name) {
            (thing.name, thing.interactive) = (shuttle.label.or(Some(self.story.travel.shuttle_name)), true);
        }
    }

    /// Lays an object type under a thing's own fields.
    fn instantiate(&mut self, thing: &mut ThingDef, of: &Option<Word>) {
        thing.object_type =
            of.as_ref().and_then(|of| self.find(Code::UnknownType, "object type", of, |symbols| &symbols.object_types));
        if let Some(of) = thing.object_type {
            let pattern = &self.story[self.story[of].thing];
            thing.name = thing.name.or(pattern.name);
            thing.interactive = thing.name.is_some();
            thing.kinds.extend(&pattern.kinds);
            thing.default_verb = thing.default_verb.or(pattern.default_verb);
            (thing.shuttle, thing.look, thing.placement) =
                (pattern.shuttle, pattern.look.clone(), pattern.placement.clone());
        }
    }

    pub(super) fn hotspot(&mut self, id: &Word, hotspot: &content::Hotspot) -> ThingDef {
        let name = hotspot.name.as_ref();
        let mut thing = self.thing_def(id, name, &hotspot.kind, &hotspot.visible, &hotspot.default_verb);
        self.instantiate(&mut thing, &hotspot.object_type);
        // It has its type's states, and is never drawn.
        thing.look = match std::mem::take(&mut thing.look) {
            Look::Prop(look) => {
                let states = look.states.iter().map(|&(state, _)| (state, None)).collect();
                Look::Prop(PropLook { states, anims: Vec::new(), ..look })
            }
            Look::Unseen | Look::Character { .. } => Look::Unseen,
        };
        self.shuttle(&mut thing, &hotspot.shuttle);
        thing
    }

    pub(super) fn prop(&mut self, id: &Word, prop: &content::Prop) -> ThingDef {
        let mut thing = self.thing_def(id, prop.name.as_ref(), &prop.kind, &prop.visible, &prop.default_verb);
        thing.look = Look::Prop(PropLook::default());
        self.instantiate(&mut thing, &prop.object_type);
        self.dress(&mut thing.look, id, (&prop.img, &prop.states), &prop.initial, &prop.anims);
        if let (Look::Prop(look), Some(flag)) = (&mut thing.look, &prop.state_from) {
            look.state_from = self.flag_to_read(flag);
        }
        self.shuttle(&mut thing, &prop.shuttle);
        thing
    }

    pub(super) fn picture_clip(&mut self, picture: &Picture) -> Clip {
        match picture {
            Either::Left(id) => self.clip(id),
            Either::Right(looping) => self.frames(&looping.frames, looping.fps, true),
        }
    }

    /// Lays art, states and animations over `look`.
    fn dress(
        &mut self,
        look: &mut Look,
        id: &Word,
        (img, states): (&Option<Picture>, &Table<OrNull<Picture>>),
        initial: &Option<Token>,
        anims: &Table<content::Anim>,
    ) {
        if let (Some(img), false) = (img, states.is_empty()) {
            self.invalid(img.span(), format!("\"{id}\" has both \"img\" and \"states\""))
                .hint("give each state its art");
        }
        let states =
            states.iter().map(|(state, art)| (self.name(state), art.0.as_ref().map(|art| self.picture_clip(art))));
        let mut states: Vec<_> = states.collect();
        if let (Some(img), true) = (img, states.is_empty()) {
            states.push((Name::default(), Some(self.picture_clip(img))));
        }
        if let Some(&(initial, _)) = states.first() {
            let anims = if let Look::Prop(look) = look { std::mem::take(&mut look.anims) } else { Vec::new() };
            *look = Look::Prop(PropLook { states, initial, state_from: None, anims });
        }
        let Look::Prop(look) = look else { return };
        if let Some(Token(initial)) = initial {
            look.initial = self.name(initial);
            if look.states.iter().all(|&(state, _)| state != look.initial) {
                let known = look.states.iter().map(|&(state, _)| state).collect();
                self.unknown_among(Code::UnknownState, &format!("state of \"{id}\""), initial, known);
            }
        }
        for (id, anim) in anims.iter() {
            let name = self.name(id);
            look.anims.retain(|&(other, _)| other != name);
            look.anims
                .push((name, self.marked_clip(id, &anim.frames, anim.fps, anim.loops == Some(true), &anim.events)));
        }
    }

    /// Makes a thing look like a character, whose name and kinds it takes.
    fn cast_as(&mut self, thing: &mut ThingDef, character: &Word, pose: Option<&Word>, facing: Facing) {
        let Some(character) = self.character(character) else { return };
        thing.name = thing.name.or(Some(self.story[character].name));
        thing.interactive = true;
        thing.kinds.extend(&self.story[character].kinds);
        thing.look = Look::Character { character, pose: pose.map(|pose| self.pose(vec![character], pose)), facing };
    }

    pub(super) fn actor(&mut self, id: &Word, actor: &content::Actor) -> ThingDef {
        let mut thing = self.thing_def(id, actor.name.as_ref(), &actor.kind, &actor.visible, &actor.default_verb);
        self.cast_as(&mut thing, &actor.character, actor.pose.as_ref(), actor.facing.unwrap_or_default().into());
        if self.symbols.heroes.contains_key(&thing.id) {
            self.report
                .warning(Code::HeroTwice, id.span, format!("\"{id}\" is a hero, and would stand here a second time"))
                .hint("remove the actor: \"players.start\" and \"moveActor\" say where a hero is")
                .about(id);
        }
        self.shuttle(&mut thing, &actor.shuttle);
        thing.interactive &= actor.interactive != Some(false);
        thing
    }

    pub(super) fn object_types(&mut self, game: &Game, used: &Used) {
        let names = used.object_type_names(game);
        for (index, (id, &(written, object))) in names.iter().zip(&used.object_types).enumerate() {
            let [own, ..] = game.object_types.parts(written);
            self.count_object_tallies(object);
            let site = Site {
                owner: Some(self.name(id)),
                scope: Scope::Instance,
                this: Some(self.symbols.instances[index].clone()),
                own_topics: self.own_topics(object.talk.as_ref().map(|talk| talk.topics()), Scope::Instance),
                ..self.symbols.game_site()
            };
            let lowered = self.at(site, |this| this.object_type(game, id, &Word::new(own, id.span), object));
            self.story.object_types.push(lowered);
        }
    }

    /// `own` is what the author calls it: a fault of a template is then reported once, whatever its copies are.
    fn object_type(&mut self, game: &Game, id: &Word, own: &Word, object: &content::ObjectType) -> ObjectType {
        let mut thing = self.thing_def(id, object.name.as_ref(), &object.kind, &None, &object.default_verb);
        thing.object_type = Some(ObjectTypeId::new(self.story.object_types.len()));
        thing.placement =
            Placement::Standing { at: Point::default(), height: object.h.map(|h| h.0), z: None, flip: false };
        thing.look = Look::Prop(PropLook::default());
        self.dress(&mut thing.look, own, (&object.img, &object.states), &object.initial, &object.anims);
        if let Some(character) = &object.character {
            if object.img.is_some() || !object.states.is_empty() {
                self.invalid(character.span, format!("\"{own}\" has both \"char\" and art of its own"));
            }
            self.cast_as(&mut thing, character, None, Facing::default());
        }
        self.shuttle(&mut thing, &object.shuttle);
        let this = Word::new("self", id.span);
        let logic = Logic {
            looks: self.look("self", &object.look).map(|block| (Ref::This, block)).into_iter().collect(),
            rules: self.rules(&format!("{id}.on"), &object.on),
            talks: match &object.talk {
                Some(talk) => Some(self.conversation(game, &this, talk)),
                None => object.character.as_ref().and_then(|character| self.own_conversation(game, &this, character)),
            }
            .map(|block| (Ref::This, block))
            .into_iter()
            .collect(),
            ..Logic::default()
        };
        self.story.things.push(thing);
        ObjectType {
            thing: ThingDefId::new(self.story.things.len() - 1),
            tags: self.names(&object.tags),
            logic: self.add_logic(logic),
        }
    }

    pub(super) fn add_logic(&mut self, logic: Logic) -> LogicId {
        self.story.logics.push(logic);
        LogicId::new(self.story.logics.len() - 1)
    }
}

/// Puts a thing where the layout has it. An instance keeps its type's height unless the layout gives one.
pub(super) fn place(thing: &mut ThingDef, placing: Option<&Placing>) {
    let Placing { mut placement, overrides, approach, face } = placing.cloned().unwrap_or_default();
    if let (Placement::Standing { height, .. }, Placement::Standing { height: own, .. }) =
        (&mut placement, &thing.placement)
    {
        *height = height.or(*own);
    }
    (thing.placement, thing.overrides, thing.approach, thing.face) = (placement, overrides, approach, face);
}
