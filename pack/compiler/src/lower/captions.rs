//! The captions that belong to sounds, wherever they are played.

use wayfare_format::SoundKind;

use crate::content::Content;
use crate::symbols::Lowering;

impl Lowering<'_, '_> {
    /// A mod's caption replaces the game's.
    pub(super) fn captions(&mut self, content: &Content) {
        let mods = content.mods.iter().flat_map(|of| &of.body.audio);
        for (id, line) in content.game.body.audio.iter().chain(mods).flat_map(|audio| audio.captions.iter()) {
            let text = self.text(line, "caption");
            let is_music = self.library.files().declares(SoundKind::Music, id);
            // An id of neither kind is reported as an unknown effect.
            let is_effect = !is_music || self.library.files().declares(SoundKind::Sfx, id);
            for kind in
                [is_effect.then_some(SoundKind::Sfx), is_music.then_some(SoundKind::Music)].into_iter().flatten()
            {
                let Some(sound) = self.sound(kind, id) else { continue };
                let captions = &mut self.story.presentation.captions;
                captions.retain(|&(captioned, _)| captioned != sound);
                captions.push((sound, text));
            }
        }
    }
}
