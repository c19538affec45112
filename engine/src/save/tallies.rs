//! Which of an edited story's topics, choices and blocks a save's tally stands for.
//!
//! The key of one without an id is `kind:owner:#content`, then `=` if it was the only one of that owner and content or
//! `-` if it had twins, then its traits: four hex digits for the conditions around it, four for what it does, and `~2`,
//! `~3`... for twins that agree in those too. A rule's owner is `id=verbs a b`, with commas in each list.

struct Key<'a> {
    kind: &'a str,
    owner: &'a str,
    content: &'a str,
    is_alone: bool,
    traits: &'a str,
}

impl<'a> Key<'a> {
    fn of(key: &'a str) -> Option<Self> {
        let (whole, id) = key.rsplit_once(":#")?;
        let ((kind, owner), (content, traits)) =
            (whole.split_once(':')?, id.split_once(['=', '-']).unwrap_or((id, "")));
        Some(Self { kind, owner, content, is_alone: !id.contains('-'), traits })
    }
}

/// Whether two owners can be one rule or listener, whose lists have changed.
fn is_same_owner(old: &str, new: &str) -> bool {
    fn parts(owner: &str) -> (Option<&str>, &str, &str) {
        let (head, inner) = owner.split_once('/').unwrap_or((owner, ""));
        head.split_once('=').map_or((None, head, inner), |(id, lists)| (Some(id), lists, inner))
    }
    let ((old_id, old, old_inner), (new_id, new, new_inner)) = (parts(old), parts(new));
    let meet = |(old, new): (&str, &str)| old.split(',').any(|word| new.split(',').any(|other| other == word));
    let lists_meet = old.split(' ').count() == new.split(' ').count() && old.split(' ').zip(new.split(' ')).all(meet);
    old_inner == new_inner && (lists_meet || old_id.is_some() && old_id == new_id)
}

/// The one of `keys` that a tally, whose own key is no longer among them, has become.
///
/// One that was alone may have changed its traits. A twin may not, or it would be taken for the twin that is left.
pub fn matching_key<'a>(old: &str, keys: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let old = Key::of(old)?;
    let likeness = |key: &'a str| {
        let new = Key::of(key).filter(|new| (new.kind, new.content) == (old.kind, old.content))?;
        let [same_conditions, same_effect] = [0..4, 4..8].map(|at| new.traits.get(at.clone()) == old.traits.get(at));
        let may_differ = old.is_alone && (new.is_alone || same_conditions || same_effect);
        let is_like = is_same_owner(old.owner, new.owner) && (new.traits == old.traits || may_differ);
        is_like.then_some(((new.owner == old.owner, new.traits == old.traits, same_effect, same_conditions), key))
    };
    keys.filter_map(likeness).min_by_key(|&(likeness, _)| std::cmp::Reverse(likeness)).map(|(_, key)| key)
}

/// Whether `old` had no twin, and `new` is of the same owner and content.
pub(super) fn is_worded_as(old: &str, new: &str) -> bool {
    let start = old.rsplit_once('=').map(|(start, _)| start).filter(|start| start.contains(":#"));
    start.and_then(|start| new.strip_prefix(start)).is_some_and(|rest| rest.starts_with(['=', '-']))
}

/// What a key may have in common with its later self, from the surest sign to the least: all but the marks of a twin,
/// its content, and its traits. Any other text is only like itself.
pub(super) fn likenesses(key: &str) -> [[&str; 3]; 3] {
    let Some(Key { owner, content, traits, .. }) = Key::of(key) else { return [[key, "", ""]; 3] };
    let traits = traits.split('~').next().unwrap_or(traits);
    [[owner, content, traits], ["", content, ""], ["", "", traits]]
}

/// Whether it only says which line of a list comes next, which is not worth a notice.
pub(super) fn counts_only_lines(key: &str) -> bool {
    matches!(key.split(':').next(), Some("look" | "hint" | "kind" | "refuse" | "fallback" | "views"))
}
