//! What lies over a target.

use wayfare_format::hit::{HitArea, MOST_RIVALS};
use wayfare_format::*;

use super::Cause;
use super::pieces::Piece;

/// A thing of the room is there, and in this state if one is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cover {
    pub thing: Name,
    pub state: Option<Name>,
}

/// A rival in one state, or with none in whichever it has.
type Screen<'a> = (&'a Piece<'a>, Option<Name>);

pub(super) struct Covers<'a> {
    target: &'a Piece<'a>,
    views: &'a [Rect],
    /// The targets that overlap it, and can be there when it is.
    rivals: Vec<&'a Piece<'a>>,
}

impl<'a> Covers<'a> {
    pub fn of(target: &'a Piece<'a>, pieces: &'a [Piece<'a>], views: &'a [Rect]) -> Self {
        let is_rival = |other: &&Piece| {
            other.bounds.overlaps(target.bounds)
                && other.waits_for.is_none_or(|id| id == target.def.id)
                && other.def.id != target.def.id
                && !take_turns(target, other)
        };
        Self { target, views, rivals: pieces.iter().filter(is_rival).take(MOST_RIVALS).collect() }
    }

    /// What hides the target for as long as it is there.
    pub fn lasting(&self) -> Option<Cause> {
        let needed = Some(self.staying()).filter(|staying| self.hide(staying)).map(|all| self.fewest(&[], all))?;
        Some(Cause::Under(needed.iter().map(|(piece, _)| piece.def.id).collect()))
    }

    /// That, or else all that hides it at times.
    pub fn causes(&self) -> Vec<Cause> {
        if let Some(cause) = self.lasting() {
            return vec![cause];
        }
        let staying = self.staying();
        // Each changing rival may be enough by itself. Those that are not may be so together, as the room begins.
        let (mut hiding, mut together) = (Vec::new(), Vec::new());
        for &rival in &self.rivals {
            let mut states: Vec<_> = rival.looks.iter().map(|&(state, _)| state).collect();
            states.sort_unstable();
            states.dedup();
            for state in states.into_iter().filter(|state| state.is_some() || !self.stays(rival)) {
                if self.hide(&[&staying[..], &[(rival, state)]].concat()) {
                    hiding.push(vec![(rival, state)]);
                } else if state.is_none() || matches!(&rival.def.look, Look::Prop(look) if state == Some(look.initial))
                {
                    together.push((rival, state));
                }
            }
        }
        if together.len() > 1 && self.hide(&[&staying[..], &together].concat()) {
            hiding.push(self.fewest(&staying, together));
        }
        let cover = |(piece, state): Screen| Cover { thing: piece.def.id, state };
        hiding.into_iter().map(|screens| Cause::While(screens.into_iter().map(cover).collect())).collect()
    }

    fn staying(&self) -> Vec<Screen<'a>> {
        self.rivals.iter().filter(|it| self.stays(it)).map(|&it| (it, None)).collect()
    }

    /// Whether `rival` is there whenever the target is.
    fn stays(&self, rival: &Piece) -> bool {
        let (own, other) = (&self.target.def.visible, &rival.def.visible);
        !rival.may_go && (*other == Cond::Always || other == own && !self.target.may_appear)
    }

    fn hide(&self, screens: &[Screen<'a>]) -> bool {
        let frames = |&(piece, state): &Screen<'a>| -> Vec<&HitArea> {
            piece.looks.iter().filter(|look| state.is_none() || look.0 == state).map(|(_, area)| area).collect()
        };
        !screens.is_empty() && !self.target.can_be_hit(self.views, &screens.iter().map(frames).collect::<Vec<_>>())
    }

    /// Leaves out each of `screens` without which the rest, with `others`, still hide the target.
    fn fewest(&self, others: &[Screen<'a>], mut screens: Vec<Screen<'a>>) -> Vec<Screen<'a>> {
        for index in (0..screens.len()).rev() {
            if self.hide(&[others, &screens[..index], &screens[index + 1..]].concat()) {
                screens.remove(index);
            }
        }
        screens
    }
}

/// Whether one is there only while the other is not.
fn take_turns(a: &Piece, b: &Piece) -> bool {
    let negates = |a: &Cond, b: &Cond| matches!(a, Cond::Not(inner) if **inner == *b);
    !a.may_appear
        && !b.may_appear
        && (negates(&a.def.visible, &b.def.visible) || negates(&b.def.visible, &a.def.visible))
}
