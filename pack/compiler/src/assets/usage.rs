//! Who shows each picture, and how large. It is read from the story, so it is known of any bundle.

use std::borrow::Borrow;

use wayfare_format::*;

/// A user of pictures, whose art is loaded and freed together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum User {
    Scene(SceneId),
    Character(CharacterId),
    ObjectType(ObjectTypeId),
    /// Icons, portraits, cursors and frames.
    Controls,
    Map,
    TitleScreen,
    /// Cards, documents and credits.
    Interludes,
    AppIcon,
}

/// How large a picture is shown, in room units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    AsItIs,
    /// As a prop or a character, at the scale that makes the picture `standing` so high.
    Figure {
        height: Option<f32>,
        standing: Option<ArtId>,
        /// The most that the layout or a tween multiplies that by.
        scale: f32,
    },
    /// As a backdrop or a layer.
    Across([f32; 2]),
    /// In the controls, which may be larger than the scene's units make them.
    Within(f32),
    /// Not on the screen: so many pixels on its longer side.
    Pixels(f32),
}

const ICON: f32 = 96.0;
const PORTRAIT: f32 = 160.0;
const APP_ICON: f32 = 1024.0;

/// Calls `note` for every use of every picture.
pub fn each_use(story: &Story, grounds: &[impl Borrow<Ground>], mut note: impl FnMut(ArtId, User, Shown)) {
    let (note, growth) = (&mut note, Growth::of(story));
    for (index, scene) in story.scenes.iter().enumerate() {
        let user = User::Scene(SceneId::new(index));
        let across = |width: f64, height: f64| Shown::Across([width as f32, height as f32]);
        clips(&scene.decor, user, across(scene.width, scene.height), note);
        for layer in &scene.layers {
            let scale = f64::from(growth.most(layer.id, &layer.overrides));
            clips([&layer.clip], user, across(layer.rect.w * scale, layer.rect.h * scale), note);
        }
        particles(&scene.atmosphere, user, note);
        if let Some(ground) = grounds.get(scene.ground.index()) {
            clips(&ground.borrow().clips, user, Shown::AsItIs, note);
        }
        for &def in &scene.things {
            thing(story, &story[def], user, &growth, note);
        }
    }
    particles(&story.presentation.atmosphere, User::Controls, note);
    for (index, kind) in story.object_types.iter().enumerate() {
        thing(story, &story[kind.thing], User::ObjectType(ObjectTypeId::new(index)), &growth, note);
    }
    for (index, character) in story.characters.iter().enumerate() {
        costumes(story, CharacterId::new(index), character.height * f64::from(growth.most(character.id, &[])), note);
        if let Some(art) = character.portrait {
            note(art, User::Controls, Shown::Within(PORTRAIT));
        }
    }
    for art in story.items.iter().filter_map(|item| item.icon) {
        note(art, User::Controls, Shown::Within(ICON));
    }

    for part in story.panels.parts() {
        let shown = match part.size {
            [None, None] => Shown::AsItIs,
            [width, height] => Shown::Across([width, height].map(Option::unwrap_or_default)),
        };
        for art in part.face.images() {
            note(art, User::Controls, shown);
        }
        for art in part.face.frame_art() {
            note(art, User::Controls, Shown::AsItIs);
        }
    }

    let Presentation { size, title_screen, skin, icon, .. } = &story.presentation;
    let view = Shown::Across(size.map(|side| side as f32));
    words(story, note);
    let regions = story.map.iter().flat_map(|map| &map.regions);
    for art in regions.filter_map(|region| region.image) {
        note(art, User::Map, view);
    }
    if let Some(title) = title_screen {
        if let Some(art) = title.image {
            note(art, User::TitleScreen, view);
        }
        if let Some(art) = title.logo {
            note(art, User::TitleScreen, Shown::Within(size[0] as f32));
        }
    }
    for cursor in [skin.pointer, skin.over_target, skin.over_exit].into_iter().flatten() {
        note(cursor.art, User::Controls, Shown::AsItIs);
    }
    for art in story.presentation.interface.art() {
        note(art, User::Controls, Shown::AsItIs);
    }
    if let Some(art) = *icon {
        note(art, User::AppIcon, Shown::Pixels(APP_ICON));
    }
}

fn words(story: &Story, note: &mut impl FnMut(ArtId, User, Shown)) {
    let Words { speakers, documents, .. } = &story.words;
    let view = story.presentation.size.map(|side| side as f32);
    for (index, character) in story.characters.iter().enumerate() {
        for art in speakers.get(&character.id).into_iter().flat_map(SpeakerLook::art) {
            note(art, User::Character(CharacterId::new(index)), Shown::Within(PORTRAIT.max(view[1] * 0.4)));
        }
    }
    for look in story.words.looks() {
        for art in look.frame.map(|frame| frame.art).into_iter().chain(look.tail) {
            note(art, User::Controls, Shown::AsItIs);
        }
    }
    let cued = story.ops().filter_map(|op| if let Op::Stage(StageOp::Interlude(it)) = op { Some(&**it) } else { None });
    for &art in cued.chain(documents.iter().map(|document| &document.1)).flat_map(|interlude| &interlude.art) {
        note(art, User::Interludes, Shown::Within(view[0].max(view[1]) * 1.25));
    }
}

/// By id: the largest scale that a tween gives it.
struct Growth(rustc_hash::FxHashMap<Name, f64>);

impl Growth {
    /// A drawing that is shown larger than this is not drawn any sharper.
    const MOST: f64 = 4.0;

    fn of(story: &Story) -> Self {
        let mut growth = rustc_hash::FxHashMap::default();
        for op in story.ops() {
            if let Op::Stage(StageOp::Move(what, Motion::Tween(tween))) = op {
                let hero = story.heroes.first().map(|hero| story[hero.character].id).filter(|_| *what == Ref::Hero);
                let most = growth.entry(what.name().or(hero).unwrap_or_default()).or_insert(1.0);
                *most = Self::largest(&tween.to, *most);
            }
        }
        Self(growth)
    }

    fn largest(values: &[(Property, f64)], least: f64) -> f64 {
        let scales = values.iter().filter(|value| matches!(value.0, Property::ScaleX | Property::ScaleY));
        scales.fold(least, |most, value| most.max(value.1)).min(Self::MOST)
    }

    fn most(&self, id: Name, laid_out: &[(Property, f64)]) -> f32 {
        Self::largest(laid_out, self.0.get(&id).copied().unwrap_or(1.0)) as f32
    }
}

fn thing(story: &Story, def: &ThingDef, user: User, growth: &Growth, note: &mut impl FnMut(ArtId, User, Shown)) {
    let scale = growth.most(def.id, &def.overrides);
    let height = if let Placement::Standing { height, .. } = def.placement { height } else { None };
    match (&def.look, height) {
        (Look::Prop(look), _) => {
            let states = look.states.iter().filter_map(|(_, clip)| clip.as_ref());
            let shown =
                Shown::Figure { height: height.map(|height| height as f32), standing: look.standing_art(), scale };
            clips(states.chain(look.anims.iter().map(|(_, clip)| clip)), user, shown, note);
        }
        (&Look::Character { character, .. }, _) if scale > 1.0 || height > Some(story[character].height) => {
            costumes(story, character, height.unwrap_or(story[character].height) * f64::from(scale), note);
        }
        _ => {}
    }
}

fn particles(atmosphere: &Atmosphere, user: User, note: &mut impl FnMut(ArtId, User, Shown)) {
    for (clip, particles) in atmosphere.pictures() {
        clips(
            [clip],
            user,
            Shown::Figure { height: Some(particles.size), standing: Some(clip.at(0).0), scale: 1.0 },
            note,
        );
    }
}

fn costumes(story: &Story, character: CharacterId, height: f64, note: &mut impl FnMut(ArtId, User, Shown)) {
    let shown = Shown::Figure {
        height: Some(height as f32),
        standing: story[character].standing_art(&story.names),
        scale: 1.0,
    };
    for pose in story[character].costumes.iter().flat_map(|(_, poses)| poses) {
        clips(pose.clips(), User::Character(character), shown, note);
    }
}

fn clips<'a>(
    clips: impl IntoIterator<Item = &'a Clip>,
    user: User,
    shown: Shown,
    note: &mut impl FnMut(ArtId, User, Shown),
) {
    for &(art, _) in clips.into_iter().flat_map(|clip| &clip.frames) {
        note(art, user, shown);
    }
}
