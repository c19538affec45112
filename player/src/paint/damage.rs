//! Finds the parts of a picture that differ from the one before.

use super::{Picture, Quad, Texture};

/// Each patch costs the picture's draw calls again.
const MOST_PATCHES: usize = 4;
/// With more changed quads than this, one patch around them all serves.
const MOST_TOLD_APART: usize = 48;

/// With more than this, such as in rain, finding out where they are costs more than it saves.
const MOST_FOLLOWED: usize = 400;

/// Left, top, right and bottom, in whole pixels.
pub(crate) type Patch = [u32; 4];

impl Picture {
    /// A few rectangles outside of which it looks like `before`. They do not overlap. `layers` has the same for each
    /// layer that it may use.
    pub fn damage(&self, before: &Self, layers: &[Vec<Patch>]) -> Vec<Patch> {
        if (self.size, self.ground) != (before.size, before.ground) {
            return vec![self.whole()];
        }
        let (new, old) = (self.textured_quads(), before.textured_quads());
        let head = new.iter().zip(&old).take_while(|(new, old)| is_same(new, old)).count();
        let tail = new[head..].iter().rev().zip(old[head..].iter().rev()).take_while(|(a, b)| is_same(a, b)).count();
        let (came, went) = (&new[head..new.len() - tail], &old[head..old.len() - tail]);

        let mut changed = Vec::new();
        for at in 0..came.len().max(went.len()) {
            let pair = [came.get(at), went.get(at)];
            if !matches!(pair, [Some(new), Some(old)] if is_same(new, old)) {
                changed.extend(pair.into_iter().flatten().map(|(quad, _)| bounds(quad)));
            }
            if changed.len() > MOST_FOLLOWED {
                return vec![self.whole()];
            }
        }
        for (quad, texture) in &new {
            if let Some(Texture::Layer(layer)) = *texture {
                changed.extend(layers[layer].iter().map(|&patch| shown_by(quad, patch)));
            }
        }
        let whole_pixels = |[left, top, right, bottom]: [f32; 4]| {
            let [width, height] = self.size;
            let [left, top, right, bottom] = [left, top, right + 1.0, bottom + 1.0].map(|edge| edge as u32);
            Some([left, top, right.min(width), bottom.min(height)]).filter(|it| it[0] < it[2] && it[1] < it[3])
        };
        merged(changed.into_iter().filter_map(whole_pixels).collect())
    }

    pub fn whole(&self) -> Patch {
        [0, 0, self.size[0], self.size[1]]
    }

    fn textured_quads(&self) -> Vec<(&Quad, Option<Texture>)> {
        let mut quads = Vec::with_capacity(self.quads.len());
        for batch in &self.batches {
            for quad in &self.quads[batch.quads.start as usize..batch.quads.end as usize] {
                let slot = (quad.flags & Quad::TEXTURE).checked_sub(1);
                quads.push((quad, slot.map(|slot| batch.textures[slot as usize])));
            }
        }
        quads
    }
}

/// Whichever batch each is in.
fn is_same(a: &(&Quad, Option<Texture>), b: &(&Quad, Option<Texture>)) -> bool {
    let unbatched = |quad: &Quad| Quad { flags: quad.flags & !Quad::TEXTURE, ..*quad };
    a.1 == b.1 && bytemuck::bytes_of(&unbatched(a.0)) == bytemuck::bytes_of(&unbatched(b.0))
}

fn bounds(quad: &Quad) -> [f32; 4] {
    let grown = |[left, top, right, bottom]: [f32; 4], &[x, y]: &[f32; 2]| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    };
    quad.corners.iter().fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], grown)
}

/// Where an upright quad shows a patch of its texture, with the texel around it that filtering blends in.
fn shown_by(quad: &Quad, patch: Patch) -> [f32; 4] {
    std::array::from_fn(|edge| {
        let (axis, margin) = (edge % 2, if edge < 2 { -1.0 } else { 1.0 });
        let share = (patch[edge] as f32 + margin - quad.texels[axis]) / quad.texels[axis + 2];
        quad.frame[axis] + (quad.frame[axis + 2] - quad.frame[axis]) * share
    })
}

fn merged(changed: Vec<Patch>) -> Vec<Patch> {
    let union = |a: Patch, b: Patch| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    let pixels = |[left, top, right, bottom]: Patch| u64::from(right - left) * u64::from(bottom - top);
    if changed.len() > MOST_TOLD_APART {
        return changed.into_iter().reduce(union).into_iter().collect();
    }
    let mut patches: Vec<Patch> = Vec::new();
    for mut patch in changed {
        loop {
            let meets = |it: &Patch| it[0] < patch[2] && patch[0] < it[2] && it[1] < patch[3] && patch[1] < it[3];
            let nearest =
                || (0..patches.len()).min_by_key(|&at| pixels(union(patches[at], patch)) - pixels(patches[at]));
            let is_full = patches.len() == MOST_PATCHES;
            let Some(other) = patches.iter().position(meets).or_else(|| nearest().filter(|_| is_full)) else { break };
            patch = union(patch, patches.swap_remove(other));
        }
        patches.push(patch);
    }
    patches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::Color;

    fn picture(squares: &[[f32; 2]]) -> Picture {
        let mut picture = Picture::new([1000, 1000], Color::BLACK);
        for &[x, y] in squares {
            let corners = [[x, y], [x + 9.0, y], [x + 9.0, y + 9.0], [x, y + 9.0]];
            picture.push(Quad { corners, ..Quad::default() }, None);
        }
        picture
    }

    #[test]
    fn only_what_moved_came_or_went_is_damaged() {
        let before = picture(&[[0.0, 0.0], [100.0, 100.0], [500.0, 500.0], [995.0, 995.0]]);
        assert!(before.damage(&before, &[]).is_empty());
        let moved = picture(&[[5.0, 0.0], [100.0, 100.0], [500.0, 500.0], [994.0, 995.0]]);
        assert_eq!(moved.damage(&before, &[]), [[0, 0, 15, 10], [994, 995, 1000, 1000]]);
        let gone = picture(&[[0.0, 0.0], [500.0, 500.0], [995.0, 995.0]]);
        assert_eq!(gone.damage(&before, &[]), [[100, 100, 110, 110]]);
    }

    #[test]
    fn many_changes_make_a_few_patches_that_cover_them_and_never_overlap() {
        for count in [5, 20, 200] {
            let squares: Vec<_> = (0..count).map(|at| [(at * 397 % 990) as f32, (at * 151 % 990) as f32]).collect();
            let patches = picture(&squares).damage(&picture(&[]), &[]);
            assert!(patches.len() <= MOST_PATCHES);
            for [x, y] in squares.into_iter().map(|corner| corner.map(|side| side as u32)) {
                let holds = |it: &&Patch| it[0] <= x && x + 9 <= it[2] && it[1] <= y && y + 9 <= it[3];
                assert_eq!(patches.iter().filter(holds).count(), 1);
            }
        }
    }
}
