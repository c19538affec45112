//! What a player draws, shows and plays. Texts are translated and filled.

use std::sync::Arc;

use wayfare_format::{ArtId, Ground, Point, Rect, SoundId, TextId};

use super::Game;
use crate::view::{BagItem, EndingView, Frame, HeroView, Line, MapView, Question, Target, VerbView};

impl Game {
    /// Fills `frame` with the scene as it is now.
    pub fn draw(&self, frame: &mut Frame) {
        self.view().draw(frame);
    }

    /// The pictures of this room, of those in it, and of the bag.
    pub fn art_needed(&self) -> Vec<ArtId> {
        self.view().art_needed()
    }

    /// The pictures of the rooms that an exit, the trip or a switch leads to.
    pub fn art_ahead(&self) -> Vec<ArtId> {
        self.view().art_ahead()
    }

    /// The room's targets, by id. The active hero and the bag are not among them.
    pub fn targets(&self) -> Vec<Target> {
        self.view().targets()
    }

    /// The ids of [`Self::targets`], with none of the work of finding where they are.
    #[doc(hidden)]
    pub fn target_ids(&self) -> Vec<String> {
        let targets = self.query().present_targets().into_iter();
        let mut ids: Vec<_> = targets.map(|(_, thing)| thing.id.spell(self.story())).collect();
        ids.sort_unstable();
        ids
    }

    /// The target under a point of the room.
    pub fn target_at(&self, point: Point) -> Option<String> {
        self.view().thing_under(point).map(|id| id.spell(self.story()))
    }

    /// The target in view that is nearest to a point which hits none, within `reach`.
    #[doc(hidden)]
    pub fn target_near(&self, point: Point, reach: f64) -> Option<String> {
        self.view().thing_near(point, reach).map(|id| id.spell(self.story()))
    }

    /// Why no point of the room hits a target, if none does.
    #[doc(hidden)]
    pub fn why_hidden(&self, id: &str) -> Option<String> {
        self.view().why_hidden(self.query().target_named(id).ok()?)
    }

    /// The part of the room that a thing takes, target or not, if it can be seen.
    pub fn bounds_of(&self, id: &str) -> Option<Rect> {
        self.view().bounds_of(self.query().find_thing(id)?)
    }

    /// The action line, with `hover`, a target or an item of the bag, under the pointer.
    pub fn sentence(&self, hover: Option<&str>) -> String {
        self.view().sentence(hover.and_then(|id| self.query().operand_named(id).ok()))
    }

    /// The id of the current room.
    pub fn room(&self) -> &str {
        &self.story()[self.story()[self.room_index()].id]
    }

    /// The name of the current room.
    pub fn room_name(&self) -> String {
        self.view().room_name()
    }

    /// The id of the active hero.
    pub fn hero(&self) -> &str {
        &self.story()[self.parts.stage.hero_id().name]
    }

    /// Where the active hero stands.
    pub fn position(&self) -> Point {
        self.parts.stage.position()
    }

    /// How many milliseconds have been played.
    pub fn clock(&self) -> u64 {
        self.parts.stage.clock()
    }

    /// Whether no foreground sequence runs.
    pub fn at_rest(&self) -> bool {
        self.parts.sequences.at_rest()
    }

    /// Whether a cutscene runs.
    pub fn in_cutscene(&self) -> bool {
        self.parts.sequences.in_cutscene()
    }

    /// Whether the game is over.
    pub fn ended(&self) -> bool {
        self.parts.facts.has_ended()
    }

    /// The ending that the game came to; none before its end, or after `{ end: true }`.
    pub fn ending(&self) -> Option<EndingView> {
        self.view().ending()
    }

    /// Whether the current room is a close-up.
    pub fn close_up(&self) -> bool {
        self.query().close_up()
    }

    /// The options on offer; empty unless a choice waits.
    pub fn choices(&self) -> Vec<String> {
        self.view().choices()
    }

    /// The question that waits for a typed answer.
    pub fn question(&self) -> Option<Question> {
        self.view().question()
    }

    /// The active hero's bag, in the order that it was filled.
    pub fn bag(&self) -> Vec<BagItem> {
        self.view().bag()
    }

    /// The game's verbs.
    pub fn verbs(&self) -> Vec<VerbView> {
        self.view().verbs()
    }

    /// The lines that are being said.
    pub fn speech(&self) -> Vec<Line> {
        self.view().speech()
    }

    /// Every hero.
    pub fn heroes(&self) -> Vec<HeroView> {
        self.view().heroes()
    }

    /// The map, if the game has one.
    pub fn map(&self) -> Option<MapView> {
        self.view().map()
    }

    /// The music that should be playing.
    pub fn music(&self) -> Option<SoundId> {
        self.parts.stage.music()
    }

    /// The sounds that should be looping, with their volumes.
    pub fn ambience(&self) -> Vec<(SoundId, f32)> {
        self.view().ambience()
    }
}

/// For the packer and the player.
#[doc(hidden)]
impl Game {
    pub fn text(&self, text: TextId) -> &str {
        self.content.text(text)
    }

    pub fn menu_text(&self, key: &str) -> &str {
        self.content.menu_text(key)
    }

    /// A text with its flags, its counts and these words filled in.
    pub fn filled(&self, text: TextId, words: &[(&str, &str)]) -> String {
        self.query().with_words(text, words)
    }

    pub fn filled_menu_text(&self, key: &str, words: &[(&str, &str)]) -> String {
        self.query().menu_text(key, words)
    }

    /// The current room's floor and tiles.
    pub fn ground(&self) -> Arc<Ground> {
        self.view().ground(self.room_index())
    }

    /// Whether each of the current room's gates is on.
    pub fn gates(&self) -> Vec<bool> {
        self.query().gates()
    }
}
