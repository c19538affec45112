//! The interface's colours, all mixed from the skin's three.

use wayfare_format::Presentation;

use crate::paint::Color;

#[derive(Clone, Copy)]
pub(crate) struct Theme {
    /// Around the scene.
    pub ground: Color,
    pub panel: Color,
    /// A button on a panel.
    pub raised: Color,
    pub hovered: Color,
    pub edge: Color,
    pub text: Color,
    pub quiet: Color,
    pub accent: Color,
    pub on_accent: Color,
    pub warning: Color,
}

impl Theme {
    pub fn of(Presentation { skin, interface, .. }: &Presentation) -> Self {
        let panel = Color::rgb(skin.panel.unwrap_or([21, 25, 43]));
        let text = skin.text.map_or_else(|| Color::rgb([245, 237, 220]).legible_on(panel), Color::rgb);
        let accent = skin.accent.map_or_else(|| Color::rgb([243, 182, 88]).legible_on(panel), Color::rgb);
        let dark = panel.opposite() == Color::WHITE;
        let ground = interface.ground_color.map_or(panel.mix(Color::BLACK, if dark { 0.4 } else { 0.08 }), Color::rgb);
        Self::mixed(ground, panel, text, accent)
    }

    /// The colours for what stands on the ground. They differ where one of the panel and the ground is light and the
    /// other dark, as with paper menus in a night scene.
    pub fn on_ground(self) -> Self {
        if self.ground.opposite() == self.panel.opposite() {
            return self;
        }
        let (ground, Color([r, g, b, _])) = (self.ground, self.accent);
        // Brightening keeps a dark accent vivid, where mixing it with white would grey it.
        let brightened = |tenths: u16| Color::rgb([r, g, b].map(|part| (u16::from(part) * tenths / 10).min(255) as u8));
        let accent = (10..=20).map(brightened).find(|accent| accent.contrast(ground) >= 4.5);
        let accent = accent.unwrap_or_else(|| self.accent.legible_on(ground));
        Self::mixed(ground, ground, self.panel.legible_on(ground), accent)
    }

    /// The colours for what stands on a theme's art, for which the author chose `ink`.
    pub fn in_ink(self, ink: Color) -> Self {
        if ink.opposite() == self.text.opposite() {
            return Self { text: ink, ..self };
        }
        let behind = ink.opposite();
        Self::mixed(self.ground, behind, ink, self.accent.legible_on(behind))
    }

    fn mixed(ground: Color, panel: Color, text: Color, accent: Color) -> Self {
        let hovered = panel.mix(text, 0.17);
        Self {
            ground,
            panel,
            raised: panel.mix(text, 0.07),
            hovered,
            edge: text.alpha(0.13),
            text,
            quiet: panel.mix(text, 0.66).legible_on(hovered),
            accent,
            on_accent: panel.legible_on(accent),
            warning: Color::rgb([255, 128, 112]).legible_on(hovered),
        }
    }
}
