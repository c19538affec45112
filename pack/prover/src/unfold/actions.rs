//! What a player can do at rest, and which reaction answers.
//!
//! Look lines, hints, kind lines and fallbacks only speak, so the actions that can get no other answer are left out.

use std::collections::BTreeSet;

use wayfare_engine::probe::{self as rules, Context, Object, Operand, Role, Sort, Store, StoreMut, Thing};
use wayfare_format::*;

use super::run::Run;
use super::things::Cases;
use crate::facts::{StoryFact, ThingId};
use crate::fiber::{Fiber, Frame, PendingStep};
use crate::graph::{Input, Mark, When};

impl Run<'_, '_> {
    pub fn inputs(&mut self) -> Vec<Input> {
        let (story, hero, room) = (self.story, self.now.hero, self.now.room);
        let company = self.company().into_iter().map(|case| case.1).collect::<Vec<_>>();
        let mut inputs = BTreeSet::new();
        for (rule, context) in rules::rules_about(story, room, company.iter().copied()) {
            let named = |list: &[Ref]| {
                let items = list
                    .iter()
                    .filter_map(|it| if let Ref::Named(name) = it { self.outline.items.get(name) } else { None });
                let things = company
                    .iter()
                    .map(|thing| Operand::Thing(thing.id))
                    .filter(|it| it.is_among(story, list, context, room));
                things.chain(items.map(|&item| Operand::Item(item))).collect::<Vec<_>>()
            };
            let seconds = if rule.b.is_empty() { vec![None] } else { named(&rule.b).into_iter().map(Some).collect() };
            for a in named(&rule.a) {
                for (&verb, &b) in rule.verbs.iter().flat_map(|verb| seconds.iter().map(move |b| (verb, b))) {
                    let joins = story[verb].join.is_some() && matches!(a, Operand::Item(_)) && b != Some(a);
                    inputs.extend((b.is_none() || joins).then_some(Input::Act { verb, a, b }));
                }
            }
        }
        let verb = |id: &str| story.verbs.iter().position(|verb| story[verb.id] == *id).map(VerbId::new);
        let (talk, using, give) = (verb("talk"), verb("use"), verb("give").filter(|_| !story.shared_bag));
        for &thing in &company {
            let it = Operand::Thing(thing.id);
            let verbs =
                [talk.filter(|_| thing.conversation(story, room).is_some()), using.filter(|_| thing.is_shuttle(story))];
            inputs.extend(verbs.into_iter().flatten().map(|verb| Input::Act { verb, a: it, b: None }));
            if let (Some(verb), Sort::Hero(_)) = (give, thing.sort) {
                inputs.extend((0..story.items.len()).map(|item| Input::Act {
                    verb,
                    a: Operand::Item(ItemId::new(item)),
                    b: Some(it),
                }));
            }
        }
        inputs.extend(self.strolls());
        inputs.extend(self.presses());
        if !story[room].close_up {
            inputs.extend((0..story.heroes.len()).map(HeroId::new).filter(|&other| other != hero).map(Input::Switch));
            // On the map, the place where the hero is only closes it.
            let elsewhere = story.places().iter().enumerate().filter(|(_, place)| place.room != room);
            inputs.extend(elsewhere.map(|(index, _)| Input::Go(PlaceId::new(index))));
        }
        if company.iter().any(|&thing| thing.is_shuttle(story)) {
            inputs.extend(story.travel.destinations.iter().map(|to| Input::Travel(to.id)).chain([Input::CloseScreen]));
        }
        inputs.extend((!story.travel.destinations.is_empty()).then_some(Input::Trip));
        inputs.into_iter().collect()
    }

    /// Whatever cannot be done now leaves the game at rest, as it was.
    pub fn answer(&mut self, input: Input) {
        let story = self.story;
        match input {
            _ if self.is_barred_by_panel(input) => {}
            Input::Press(button) => self.press(button),
            Input::Act { a, b, .. } if self.is_hidden(b.unwrap_or(a)) => {}
            Input::Act { verb, a, b } => _ = self.act(verb, a, b),
            Input::Switch(hero) => {
                let allowed = self.when(&story[hero].when, Context::GAME);
                if self.holds(allowed) {
                    self.switch_to(hero);
                }
            }
            Input::Go(place) => {
                let usable = story.map.as_ref().map_or(When::NEVER, |map| self.when(&map.when, Context::GAME));
                let unlocked = self.is_so(StoryFact::Unlocked(place));
                let allowed = self.and([usable, unlocked]);
                if self.holds(allowed) {
                    self.now.fiber =
                        Fiber::of(Frame::Step(PendingStep::Leave(story.places()[place.index()].room, None), 0));
                }
            }
            Input::Travel(destination) => {
                let is_offered = self.is_offered(destination);
                if self.holds(is_offered) {
                    self.depart(destination, false);
                }
            }
            Input::Stroll(to, _) => _ = self.stroll(to),
            Input::CloseScreen => self.close_screen(),
            Input::Timer { script, stand, branch } => self.fire_timer(script, stand, branch),
            Input::Trip => self.count_down(),
        }
    }

    fn act(&mut self, verb: VerbId, a: Operand, b: Option<Operand>) -> Option<()> {
        let (story, room) = (self.story, self.now.room);
        let joins = story[verb].join.is_some();
        // The target first: it is the likelier to be missing.
        let second = b.map(|b| self.available(b, joins));
        let b = if let Some(cases) = second { Some(self.first(cases)?) } else { None };
        let first = self.available(a, joins);
        let a = self.first(first)?;
        let holds = |when, context| {
            let when = self.when(when, context);
            self.holds(when)
        };
        rules::style_allows(story, room, (verb, a, b), holds).then_some(())?;

        let target = b.unwrap_or(a).thing();
        for (rule, context) in rules::rules_for(story, room, verb, a, b) {
            let when = self.when(&rule.when, context);
            if self.holds(when) {
                self.has_come_to(target.filter(|_| rule.approach)).then_some(())?;
                self.note(Mark::Rule(rule.block));
                self.now.fiber = Fiber::of(Frame::of(story, Role::Plain, rule.block, context, 0));
                return Some(());
            }
        }
        self.has_come_to(target).then_some(())?;
        match (&story[story[verb].id], a, b) {
            ("talk", Object::Thing(thing), None) => {
                let (block, context) = thing.conversation(story, room)?;
                self.now.fiber = Fiber::of(Frame::of(story, Role::Talk, block, context, 0));
            }
            ("use", Object::Thing(thing), None) if thing.is_shuttle(story) => self.open_screen(thing.id),
            ("give", Object::Item(item), Some(Object::Thing(Thing { sort: Sort::Hero(hero), .. })))
                if rules::kind_reply(story, room, verb, a, b).is_none() =>
            {
                self.hand_over(item, self.now.hero, hero);
            }
            _ => {}
        }
        Some(())
    }

    /// When a player can tap the operand.
    fn available(&mut self, operand: Operand, joins: bool) -> Cases<Object> {
        match operand {
            Operand::Item(item) => {
                let greyed = if joins { rules::is_greyed(self, item) } else { When::NEVER };
                let parts = [self.has_items(self.now.hero, item, 1), self.not(greyed)];
                vec![(self.and(parts), Object::Item(item))]
            }
            Operand::Thing(id) => {
                // A hero or a loose object goes by its id only where the room has nothing of its own with that id.
                let own = if id.room.is_some() { Vec::new() } else { self.things(ThingId::of(self.now.room, id.name)) };
                let is_shadowed = self.some(own, |_, _| When::ALWAYS);
                let cases = self.things(id).into_iter().map(|(exists, thing)| {
                    let parts = [exists, rules::is_target(self, thing), self.not(is_shadowed)];
                    (self.and(parts), Object::Thing(thing))
                });
                cases.collect()
            }
        }
    }
}
