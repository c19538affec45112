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
    let note = &mut note;
    for (index, scene) in story.scenes.iter().enumerate() {
        let user = User::Scene(SceneId::new(index));
        let across = |width: f64, height: f64| Shown::Across([width as f32, height as f32]);
        clips(&scene.decor, user, across(scene.width, scene.height), note);
        for layer in &scene.layers {
            clips([&layer.clip], user, across(layer.rect.w, layer.rect.h), note);
        }
        particles(&scene.atmosphere, user, note);
        if let Some(ground) = grounds.get(scene.ground.index()) {
            clips(&ground.borrow().clips, user, Shown::AsItIs, note);
        }
        for &def in &scene.things {
            thing(story, &story[def], user, note);
        }
    }
    particles(&story.presentation.atmosphere, User::Controls, note);
    for (index, kind) in story.object_types.iter().enumerate() {
        thing(story, &story[kind.thing], User::ObjectType(ObjectTypeId::new(index)), note);
    }
    for (index, character) in story.characters.iter().enumerate() {
        costumes(story, CharacterId::new(index), character.height, note);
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

fn thing(story: &Story, def: &ThingDef, user: User, note: &mut impl FnMut(ArtId, User, Shown)) {
    let height = if let Placement::Standing { height, .. } = def.placement { height } else { None };
    match (&def.look, height) {
        (Look::Prop(look), _) => {
            let states = look.states.iter().filter_map(|(_, clip)| clip.as_ref());
            let shown = Shown::Figure { height: height.map(|height| height as f32), standing: look.standing_art() };
            clips(states.chain(look.anims.iter().map(|(_, clip)| clip)), user, shown, note);
        }
        (&Look::Character { character, .. }, Some(height)) if height > story[character].height => {
            costumes(story, character, height, note);
        }
        _ => {}
    }
}

fn particles(atmosphere: &Atmosphere, user: User, note: &mut impl FnMut(ArtId, User, Shown)) {
    for (clip, particles) in atmosphere.pictures() {
        clips([clip], user, Shown::Figure { height: Some(particles.size), standing: Some(clip.at(0).0) }, note);
    }
}

fn costumes(story: &Story, character: CharacterId, height: f64, note: &mut impl FnMut(ArtId, User, Shown)) {
    let shown = Shown::Figure { height: Some(height as f32), standing: story[character].standing_art(&story.names) };
    for pose in story[character].costumes.iter().flat_map(|(_, poses)| poses) {
        let facings = [&pose.right].into_iter().chain(&pose.left).chain(&pose.front).chain(&pose.back);
        clips(facings, User::Character(character), shown, note);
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
