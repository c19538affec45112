//! Which block or tally a save means, once its key has changed with its wording.
//!
//! A save holds the skeleton of each, which rewording keeps. Where several share a skeleton, it also holds the keys of
//! all those twins, so that rewording one can be told from adding, removing or moving one.

use rustc_hash::FxHashMap;
use wayfare_format::{BlockId, Effect, Name, Op, RoomId, Skeleton, Story, TextId};

use super::tallies::{is_worded_as, likenesses};

/// A key or a skeleton, as a save spells it.
pub(super) fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

pub(super) fn from_hex(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok()
}

/// For each of the `old` keys of some twins, its position among the `new` ones.
///
/// Those that kept all or some of their wording are paired first. What is left between two pairs was reworded where it
/// stood, if there is as much of it as there was.
pub fn align(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let (mut pairs, mut taken) = (vec![None; old.len()], vec![false; new.len()]);
    let [old_marks, new_marks] = [old, new].map(|keys| Vec::from_iter(keys.iter().map(|key| likenesses(key))));
    for level in 0..3 {
        let mut alike = FxHashMap::<_, [Vec<usize>; 2]>::default();
        for (side, marks) in [&old_marks, &new_marks].into_iter().enumerate() {
            for (at, marks) in marks.iter().enumerate() {
                alike.entry(marks[level]).or_default()[side].push(at);
            }
        }
        let as_many = alike.values().filter(|[old, new]| old.len() == new.len());
        let in_order = as_many.flat_map(|[old, new]| old.iter().copied().zip(new.iter().copied()));
        let in_place =
            (0..old.len()).filter(|&at| old.len() == new.len() && old_marks[at][level] == new_marks[at][level]);
        for (from, to) in in_order.chain(in_place.map(|at| (at, at))) {
            if pairs[from].is_none() && !taken[to] {
                (pairs[from], taken[to]) = (Some(to), true);
            }
        }
    }
    let (mut from, mut to) = (0, 0);
    while from < old.len() {
        let unpaired = pairs[from..].iter().take_while(|pair| pair.is_none()).count();
        if taken[to..].iter().take_while(|&&taken| !taken).count() == unpaired {
            for step in 0..unpaired {
                (pairs[from + step], taken[to + step]) = (Some(to + step), true);
            }
        }
        from += unpaired;
        to = pairs.get(from).copied().flatten().map_or(to, |paired| paired + 1);
        from += 1;
    }
    pairs
}

/// The block of `story` that was at position `twin` among the blocks of this skeleton, when those had the keys `then`.
pub fn reworded_block(story: &Story, skeleton: Skeleton, then: &[u64], twin: usize) -> Option<BlockId> {
    let blocks = story.skeletons.blocks(skeleton);
    let now: Vec<_> = blocks.iter().map(|&block| story[block].key).collect();
    // Blocks of the same source take their keys in turn, so rewording one can pass its key on to the next.
    if then.len() == now.len() && now.iter().any(|key| !then.contains(key)) {
        return blocks.get(twin).copied();
    }
    let [then, now] = [then, &now].map(|keys| Vec::from_iter(keys.iter().copied().map(hex)));
    let [then, now] = [&then, &now].map(|keys| Vec::from_iter(keys.iter().map(String::as_str)));
    Some(blocks[(*align(&then, &now).get(twin)?)?])
}

/// The keys of the tallies of this skeleton, among those of one room, room type or object type.
pub(super) fn twin_tallies(story: &Story, home: Name, skeleton: Skeleton) -> Vec<&str> {
    let tallies = story.skeletons.tallies.get(&home).into_iter().flatten();
    tallies.filter(|tally| tally.1 == skeleton).map(|tally| &story[tally.0]).collect()
}

/// The key in `home` of the tally that had the key `old`, when the tallies of its skeleton had the keys `then`.
///
/// None if it has kept the words that it is known by, since its key then finds it even where its logic has changed.
pub fn reworded_tally<'s>(
    story: &'s Story,
    home: Name,
    skeleton: Skeleton,
    then: &[&str],
    old: &str,
) -> Option<&'s str> {
    if story.skeletons.tallies.get(&home)?.iter().any(|tally| is_worded_as(old, &story[tally.0])) {
        return None;
    }
    let now = twin_tallies(story, home, skeleton);
    Some(now[align(then, &now)[then.iter().position(|key| *key == old)?]?])
}

/// What may be called something in `room`: a kind, an id and the name.
pub(super) fn named(story: &Story, room: RoomId) -> impl Iterator<Item = (&'static str, Name, TextId)> {
    let items = story.items.iter().map(|item| ("item", item.id, item.name));
    let characters = story.characters.iter().map(|character| ("character", character.id, character.name));
    let things = story.things_of(room).filter_map(|thing| Some(("thing", thing.id, thing.name?)));
    let objects = story.object_types.iter().map(|of| &story[of.thing]);
    items.chain(characters).chain(things).chain(objects.filter_map(|of| Some(("object", of.id, of.name?))))
}

/// What the thing of this kind and id is called now. A shuttle has a label only if every command gives it the same.
pub(super) fn name_now(story: &Story, room: RoomId, (kind, id): &(String, String)) -> Option<TextId> {
    let id = story.names.find(id)?;
    if kind != "shuttle" {
        return named(story, room).find(|named| (named.0, named.1) == (kind, id)).map(|named| named.2);
    }
    let mut labels = story.ops().filter_map(|op| {
        let &Op::Effect(Effect::PlaceShuttle { id: placed, label, .. }) = op else { return None };
        (placed.name() == Some(id)).then_some(label)
    });
    let first = labels.next()?;
    first.filter(|_| labels.all(|label| label == first))
}

#[cfg(test)]
mod tests {
    /// Each letter is a key. Gives the letter that each of `old` has become, or `-`.
    fn aligned(old: &str, new: &str) -> String {
        let [old, new] = [old, new].map(|keys| Vec::from_iter(keys.split_inclusive(|_| true)));
        super::align(&old, &new).into_iter().map(|at| at.map_or("-", |at| new[at])).collect()
    }

    #[test]
    fn a_twin_is_followed_when_it_moves_or_is_reworded_where_it_stands() {
        assert_eq!(aligned("abc", "cab"), "abc");
        assert_eq!(aligned("abc", "ABC"), "ABC");
        assert_eq!(aligned("abc", "zaBc"), "aBc");
        assert_eq!(aligned("aa", "Aa"), "Aa");
    }

    #[test]
    fn a_twin_is_not_taken_for_one_that_was_added_elsewhere_or_beside_it() {
        assert_eq!(aligned("abc", "bcz"), "-bc");
        assert_eq!(aligned("abc", "azBc"), "a-c");
        assert_eq!(aligned("ab", ""), "--");
    }
}
