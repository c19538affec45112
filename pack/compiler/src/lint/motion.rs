//! Tweens of what cannot move, and waits for frame events that never come.

use wayfare_format::*;

use crate::diagnostics::{Code, Report};
use crate::lower::Lowered;

pub(super) fn check(lowered: &Lowered, report: &mut Report) {
    zones(lowered, report);
    frame_events(lowered, report);
}

fn zones(Lowered { story, usage, .. }: &Lowered, report: &mut Report) {
    for &(what, span) in &usage.moved {
        let Some(name) = what.name() else { continue };
        let mut namesakes = story.things.iter().filter(|def| def.id == name).peekable();
        let is_a_zone = namesakes.peek().is_some() && namesakes.all(|def| matches!(def.placement, Placement::Zone(_)));
        let is_spawned = |op: &Op| matches!(op.writes(), Some(Write::Spawn(id, _)) if id.name() == Some(name));
        if is_a_zone && !story.ops().any(is_spawned) {
            report
                .warning(
                    Code::NoEffect,
                    span,
                    format!("\"{}\" is a zone of the backdrop, which cannot move", &story[name]),
                )
                .hint("make it a prop, with a place under \"props\" in the layout")
                .about(&story[name]);
        }
    }
}

/// An animation that has no art at all is exempt.
fn frame_events(Lowered { story, usage, .. }: &Lowered, report: &mut Report) {
    for &(anim, event, span) in &usage.frames_awaited {
        let poses = story.characters.iter().flat_map(|who| &who.costumes).flat_map(|(_, poses)| poses);
        let clips = poses.filter(|pose| pose.id == anim).flat_map(Pose::clips);
        let clips: Vec<_> = clips.chain(story.things.iter().filter_map(|def| def.anim(anim))).collect();
        if !clips.is_empty() && clips.iter().all(|clip| clip.time_of(event).is_none()) {
            let events = clips.iter().flat_map(|clip| &clip.events);
            let known = events
                .filter_map(|it| if let FrameEventKind::Named(name) = it.kind { Some(&story[name]) } else { None });
            let (anim, event) = (&story[anim], &story[event]);
            report
                .warning(Code::EventNeverEmitted, span, format!("no frame of \"{anim}\" has the event \"{event}\""))
                .suggest(event, known)
                .about(event);
        }
    }
}
