//! A room with its type laid under it.

use std::rc::Rc;

use super::geometry::Geometry;
use crate::content::*;
use crate::symbols::Site;
use crate::syntax::*;

/// A room, or a room type by itself.
pub(super) struct Setting<'s> {
    pub document: &'s Document<Room>,
    pub base: Option<Rc<Setting<'s>>>,
    pub geometry: Rc<Geometry>,
    pub site: Site,
}

impl<'s> Setting<'s> {
    pub fn id(&self) -> &'s Word {
        &self.document.id
    }

    pub fn own(&self) -> &'s Room {
        &self.document.body
    }

    /// The field `key`: the room's own, else its type's.
    pub fn field<T>(&self, key: &str, field: impl Fn(&'s Room) -> Option<T>) -> Option<T> {
        self.sited(key, field).map(|(value, _)| value)
    }

    /// The same, with where it is written.
    pub fn sited<T>(&self, key: &str, field: impl Fn(&'s Room) -> Option<T>) -> Option<(T, &Site)> {
        let inherited = || self.inherited(key).and_then(|base| Some((field(base.own())?, &base.site)));
        field(self.own()).map(|value| (value, &self.site)).or_else(inherited)
    }

    /// The type, unless the room has `key` as null.
    fn inherited(&self, key: &str) -> Option<&Self> {
        self.base.as_deref().filter(|_| !self.own().nulls.contains(&key))
    }

    /// The type's entries of the table `key` as the room has replaced and removed them, then the room's others.
    pub fn entries<T>(&self, key: &str, table: impl Fn(&'s Room) -> &'s Entries<T>) -> Vec<(&'s Word, &'s T, &Site)> {
        let own = table(self.own());
        let Some(base) = self.inherited(key) else {
            return own.given().map(|(id, entry)| (id, entry, &self.site)).collect();
        };
        let inherited = table(base.own());
        let kept = inherited.given().filter_map(|(id, entry)| match own.iter().find(|(own, _)| own.text == id.text) {
            Some((id, OrNull(replacement))) => Some((id, replacement.as_ref()?, &self.site)),
            None => Some((id, entry, &base.site)),
        });
        let added = own.given().filter(|(id, _)| inherited.find(id).is_none_or(|entry| entry.0.is_none()));
        kept.chain(added.map(|(id, entry)| (id, entry, &self.site))).collect()
    }

    /// The type's layers as the room has replaced them, then the room's others.
    pub fn layers(&self) -> Vec<(&'s Layer, &Site)> {
        let mut layers = self.inherited("stage").map_or_else(Vec::new, Self::layers);
        for layer in self.own().stage.iter().flat_map(|stage| &stage.layers) {
            match layers.iter_mut().find(|(other, _)| other.id.text == layer.id.text) {
                Some(replaced) => *replaced = (layer, &self.site),
                None => layers.push((layer, &self.site)),
            }
        }
        layers
    }
}
