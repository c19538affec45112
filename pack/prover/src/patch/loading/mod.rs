//! What a load does to the cells, before the commands of the migrations. It follows the engine's `save::Reader`.
//!
//! Where a cell does not say all that a save holds, every outcome is allowed for.

mod bags;
mod facts;
mod heroes;
mod stage;

use wayfare_format::Value;

use super::translation::Translation;
use super::union::{Side, Union};
use super::writer::Writer;
use crate::facts::StateVar;
use crate::graph::{Cell, NodeId, When};
use crate::unfold::Unfolded;

struct Loading<'l, 'a> {
    out: Writer<'l>,
    translation: &'l mut Translation<'a>,
    new: &'l mut Unfolded,
    old_side: &'l Side,
    new_side: &'l Side,
    sources: &'l [Vec<Cell>],
}

/// Gives the first node. It leads to rest.
pub(super) fn write(union: &mut Union, translation: &mut Translation, new: &mut Unfolded) -> NodeId {
    let Union { graph, old: old_side, new: new_side, sources } = union;
    let mut loading = Loading { out: Writer::new(graph), translation, new, old_side, new_side, sources };
    loading.refuse_merges();
    // Each of these reads values of the old release that a later one converts.
    loading.trails();
    loading.loose_objects();
    loading.travel();
    loading.heroes();
    loading.bags();
    loading.facts();
    loading.scripts();
    loading.regions();
    loading.placings();
    loading.out.finish(NodeId::REST)
}

impl Loading<'_, '_> {
    /// The union's cell for a variable of the old release, with the values that it can hold.
    fn old(&self, var: StateVar) -> Option<(Cell, Vec<Value>)> {
        let cell = self.translation.unfolded.graph.cells.get_index_of(&var)?;
        Some((self.old_side.cells[cell], self.translation.cells[cell].values.iter().copied().collect()))
    }

    /// The union's cell for a variable of the new release.
    fn later(&self, var: StateVar) -> Option<Cell> {
        Some(self.new_side.cells[self.new.graph.cells.get_index_of(&var)?])
    }

    fn old_is(&mut self, var: StateVar, value: Value) -> When {
        self.old(var).map_or(When::NEVER, |(cell, _)| self.out.is(cell, value))
    }

    fn old_is_true(&mut self, var: StateVar) -> When {
        self.old(var).map_or(When::NEVER, |(cell, _)| self.out.is_true(cell))
    }

    /// Converts each value of an old variable in its own cell. The error says why the proof has to stop at a value.
    fn convert(&mut self, var: StateVar, mut new: impl FnMut(&mut Self, Value) -> Result<Value, &'static str>) {
        let Some((cell, values)) = self.old(var) else { return };
        let mut cases = Vec::new();
        for old in values {
            let new = new(self, old);
            if new != Ok(old) {
                cases.push((self.out.is(cell, old), new));
            }
        }
        self.out.cases(cases, |out, new| match new {
            Ok(value) => out.set(cell, value),
            Err(why) => out.give_up(why),
        });
    }

    /// Facts, bags and rooms that become one are followed. Objects and scripts are not.
    fn refuse_merges(&mut self) {
        for (&var, sources) in self.new.graph.cells.iter().zip(self.sources) {
            if matches!(var, StateVar::Kind(_) | StateVar::Script(_)) {
                for source in sources.iter().skip(1) {
                    let is_held = self.out.is_true(self.old_side.cells[source.index()]);
                    self.out.when(is_held, |out| out.give_up("a migration gives two objects, or two scripts, one id"));
                }
            }
        }
    }

    fn scripts(&mut self) {
        for (cell, sources) in self.sources.iter().enumerate() {
            let (to, Some(source)) = (self.new_side.cells[cell], sources.first()) else { continue };
            match (self.translation.unfolded.graph.cells[source.index()], self.new.graph.cells[cell]) {
                (StateVar::Begun(_), _) => self.out.set(to, Value::Int(0)),
                (StateVar::Script(old), StateVar::Script(new)) => {
                    let (places, count) =
                        (&self.new.graph.scripts[&new], self.translation.unfolded.graph.scripts[&old].places.len());
                    let values = (0..count).map(|index| {
                        let positions = self.translation.positions(old, index, new);
                        let values: Option<_> = positions.iter().map(|position| places.value(position)).collect();
                        (crate::facts::number(index), values.unwrap_or_default())
                    });
                    self.out.convert(to, to, values);
                }
                _ => {}
            }
        }
    }
}
