//! The interface's icons: strokes on a grid of 24, drawn at the size that they are shown.

use zeno::{Cap, Join, Mask, Stroke, Transform};

use super::sheet::Bitmap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Icon {
    Eye,
    Hand,
    Cog,
    Speech,
    Gift,
    DoorOpen,
    DoorShut,
    Push,
    Pull,
    Go,
    Star,
    Menu,
    Book,
    Bulb,
    Map,
    Sparkles,
    Skip,
    Left,
    Right,
    Up,
    Down,
    Cross,
    Tick,
    Lock,
    Clock,
    Pin,
    Planet,
    Plus,
    Warning,
    Speaker,
    Bag,
    Keyboard,
    Erase,
}

impl Icon {
    /// For a verb with one of the usual ids.
    pub fn of_verb(id: &str) -> Self {
        match id {
            "look" | "examine" | "inspect" | "read" | "search" => Self::Eye,
            "take" | "get" | "pickup" | "pick_up" | "grab" | "touch" => Self::Hand,
            "use" | "operate" | "interact" => Self::Cog,
            "talk" | "speak" | "ask" => Self::Speech,
            "give" | "show" => Self::Gift,
            "open" => Self::DoorOpen,
            "close" => Self::DoorShut,
            "push" => Self::Push,
            "pull" => Self::Pull,
            "walk" | "go" | "enter" => Self::Go,
            "listen" => Self::Speaker,
            _ => Self::Star,
        }
    }

    /// Whether it points across, and so turns round in a mirrored interface.
    pub(super) fn points_across(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Skip | Self::Go)
    }

    fn path(self) -> &'static str {
        match self {
            Self::Eye => {
                "M2 12 Q6 5.4 12 5.4 Q18 5.4 22 12 Q18 18.6 12 18.6 Q6 18.6 2 12 Z M8.8 12 A3.2 3.2 0 0 1 15.2 12 A3.2 3.2 0 0 1 8.8 12 Z"
            }
            Self::Hand => {
                "M7.4 13.6 L7.4 5.8 A1.55 1.55 0 0 1 10.5 5.8 L10.5 10.6 M10.5 5.8 L10.5 4 A1.55 1.55 0 0 1 13.6 4 L13.6 10.4 M13.6 5.2 A1.55 1.55 0 0 1 16.7 5.2 L16.7 11 M16.7 8 A1.5 1.5 0 0 1 19.7 8 L19.7 14.6 Q19.7 21.6 13.2 21.6 Q9.4 21.6 7.2 18.4 L3.8 13.4 Q3.2 12.2 4.2 11.5 Q5.3 11 6.2 12.1 L7.4 13.6"
            }
            Self::Cog => {
                "M10.3 2.6 L13.7 2.6 L14.3 5.4 L16.6 6.7 L19.3 5.8 L21 8.8 L18.9 10.7 L18.9 13.3 L21 15.2 L19.3 18.2 L16.6 17.3 L14.3 18.6 L13.7 21.4 L10.3 21.4 L9.7 18.6 L7.4 17.3 L4.7 18.2 L3 15.2 L5.1 13.3 L5.1 10.7 L3 8.8 L4.7 5.8 L7.4 6.7 L9.7 5.4 Z M9.2 12 A2.8 2.8 0 0 1 14.8 12 A2.8 2.8 0 0 1 9.2 12 Z"
            }
            Self::Speech => {
                "M7 4.2 L17 4.2 Q21.2 4.2 21.2 8.4 L21.2 12.6 Q21.2 16.8 17 16.8 L11.6 16.8 L6.6 20.8 L6.6 16.8 Q2.8 16.5 2.8 12.6 L2.8 8.4 Q2.8 4.2 7 4.2 Z M7.6 8.8 L16.4 8.8 M7.6 12.4 L13.2 12.4"
            }
            Self::Gift => {
                "M3.4 8.2 L20.6 8.2 L20.6 12 L3.4 12 Z M5.2 12 L5.2 20.8 L18.8 20.8 L18.8 12 M12 8.2 L12 20.8 M12 8 C10.6 2 6.2 2.6 6.8 5.8 Q7.4 8 12 8 M12 8 C13.4 2 17.8 2.6 17.2 5.8 Q16.6 8 12 8"
            }
            Self::DoorOpen => {
                "M3 20.4 L6 20.4 L6 4.4 L14 2.4 L14 22 L6 20.4 M14 4.4 L18.4 4.4 L18.4 20.4 L21 20.4 M11.2 11.6 L11.2 12.8"
            }
            Self::DoorShut => "M3 20.8 L21 20.8 M6.2 20.8 L6.2 3.4 L17.8 3.4 L17.8 20.8 M14.4 11.6 L14.4 12.8",
            Self::Push => "M2.6 12 L14 12 M9.8 7.6 L14.2 12 L9.8 16.4 M17.6 4.4 L21 4.4 L21 19.6 L17.6 19.6 Z",
            Self::Pull => "M17.6 12 L3 12 M7.2 7.6 L2.8 12 L7.2 16.4 M17.6 4.4 L21 4.4 L21 19.6 L17.6 19.6 Z",
            Self::Go => "M3.6 12 L20 12 M13.8 5.6 L20.2 12 L13.8 18.4",
            Self::Star => "M12 3 Q13.2 10.8 21 12 Q13.2 13.2 12 21 Q10.8 13.2 3 12 Q10.8 10.8 12 3 Z",
            Self::Menu => "M4.4 6.6 L19.6 6.6 M4.4 12 L19.6 12 M4.4 17.4 L19.6 17.4",
            Self::Book => {
                "M12 6.6 Q8.4 3.8 2.8 4.8 L2.8 18.2 Q8.4 17.2 12 20 Q15.6 17.2 21.2 18.2 L21.2 4.8 Q15.6 3.8 12 6.6 L12 20"
            }
            Self::Bulb => {
                "M9 17 L9 15 Q5.6 12.8 5.6 9.2 Q6 3 12 2.8 Q18 3 18.4 9.2 Q18.4 12.8 15 15 L15 17 Z M10 20.8 L14 20.8"
            }
            Self::Map => "M3 6.4 L9 4 L15 6.4 L21 4 L21 17.6 L15 20 L9 17.6 L3 20 Z M9 4 L9 17.6 M15 6.4 L15 20",
            Self::Sparkles => {
                "M10 6.4 Q11 12.8 17.4 13.8 Q11 14.8 10 21.2 Q9 14.8 2.6 13.8 Q9 12.8 10 6.4 Z M18.2 2.8 L18.2 8.4 M15.4 5.6 L21 5.6"
            }
            Self::Keyboard => {
                "M2.6 6 L21.4 6 L21.4 18 L2.6 18 Z M6.4 10 L6.8 10 M10 10 L10.4 10 M13.6 10 L14 10 M17.2 10 L17.6 10 M7.6 14.4 L16.4 14.4"
            }
            Self::Erase => {
                "M2.4 12 L8.4 5.4 L21.4 5.4 L21.4 18.6 L8.4 18.6 Z M11.6 9.2 L17.2 14.8 M17.2 9.2 L11.6 14.8"
            }
            Self::Skip => "M4.6 6 L10.6 12 L4.6 18 M12.8 6 L18.8 12 L12.8 18",
            Self::Left => "M15 5.4 L8.4 12 L15 18.6",
            Self::Right => "M9 5.4 L15.6 12 L9 18.6",
            Self::Up => "M5.4 15 L12 8.4 L18.6 15",
            Self::Down => "M5.4 9 L12 15.6 L18.6 9",
            Self::Cross => "M6.2 6.2 L17.8 17.8 M17.8 6.2 L6.2 17.8",
            Self::Tick => "M5 12.6 L9.8 17.4 L19 7.2",
            Self::Lock => {
                "M5.4 10.8 L18.6 10.8 L18.6 20.6 L5.4 20.6 Z M8.2 10.8 L8.2 7.4 A3.8 3.8 0 0 1 15.8 7.4 L15.8 10.8 M12 14.6 L12 16.8"
            }
            Self::Clock => "M3.2 12 A8.8 8.8 0 0 1 20.8 12 A8.8 8.8 0 0 1 3.2 12 Z M12 7 L12 12.2 L15.4 14.2",
            Self::Pin => {
                "M12 21.6 Q5 14.6 5 9.8 A7 7 0 0 1 19 9.8 Q19 14.6 12 21.6 Z M9.6 9.8 A2.4 2.4 0 0 1 14.4 9.8 A2.4 2.4 0 0 1 9.6 9.8 Z"
            }
            Self::Planet => {
                "M5.4 12 A6.6 6.6 0 0 1 18.6 12 A6.6 6.6 0 0 1 5.4 12 Z M5.4 12.4 C-1 18 4 19 13.2 14.6 C22.4 10 25 4.6 16.8 7.4"
            }
            Self::Bag => {
                "M6 8 L18 8 Q20.6 8 20.8 10.6 L21.2 18 Q21.2 20.6 18.6 20.6 L5.4 20.6 Q2.8 20.6 2.8 18 L3.2 10.6 Q3.4 8 6 8 Z M8.2 8 Q8.2 3.2 12 3.2 Q15.8 3.2 15.8 8 M3.2 12.4 Q12 16.4 20.8 12.4 M12 13 L12 16.4"
            }
            Self::Plus => "M12 5 L12 19 M5 12 L19 12",
            Self::Warning => "M12 3.6 L21.6 20 L2.4 20 Z M12 9.8 L12 13.8 M12 16.8 L12 17",
            Self::Speaker => {
                "M3.4 9.4 L7.2 9.4 L12 5.2 L12 18.8 L7.2 14.6 L3.4 14.6 Z M15.4 9 Q17.4 12 15.4 15 M18.2 6.2 Q22.6 12 18.2 17.8"
            }
        }
    }

    pub(super) fn bitmap(self, size: u16) -> Option<Bitmap> {
        let (scale, side) = (f32::from(size) / 24.0, u32::from(size));
        let mut stroke = Stroke::new(1.7);
        stroke.cap(Cap::Round).join(Join::Round);
        let (coverage, _) = Mask::new(self.path())
            .style(stroke)
            .transform(Some(Transform::scale(scale, scale)))
            .size(side, side)
            .render();
        Bitmap::of_coverage(&coverage, [side; 2], [0; 2])
    }
}
