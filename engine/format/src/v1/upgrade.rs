//! Declares a frozen type and its conversion to the live type of the same name.

use crate::geometry::{Point, Rect};
use crate::ids::*;

pub trait Upgrade {
    type Live;

    fn upgrade(self) -> Self::Live;
}

macro_rules! structs {
    ($($name:ident { $($field:ident: $kind:ty),* $(,)? } $(+ { $($new:ident: $value:expr),* $(,)? })?)*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($field: $kind,)*
        }

        impl Upgrade for $name {
            type Live = crate::$name;

            fn upgrade(self) -> Self::Live {
                $(let $field = self.$field.upgrade();)*
                crate::$name { $($($new: $value,)*)? $($field,)* }
            }
        }
    )*};
}

/// Each variant is written after the live enum that it becomes a variant of.
macro_rules! enums {
    (@either $given:expr; $($_same:tt)*) => { $given };
    (@either ; $($same:tt)*) => { $($same)* };
    ($($name:ident {$(
        $live:ident::$variant:ident $(($($part:ident: $part_kind:ty),*))? $({ $($field:ident: $kind:ty),* })?
        $(=> $given:expr)?
    ),* $(,)?})*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($variant $(($($part_kind),*))? $({ $($field: $kind),* })?,)*
        }

        impl Upgrade for $name {
            type Live = crate::$name;

            fn upgrade(self) -> Self::Live {
                match self {$(
                    Self::$variant $(($($part),*))? $({ $($field),* })? => {
                        $($(let $part = $part.upgrade();)*)?
                        $($(let $field = $field.upgrade();)*)?
                        enums!(@either $($given)?; crate::$live::$variant $(($($part),*))? $({ $($field),* })?).into()
                    }
                )*}
            }
        }
    )*};
}

pub(super) use {enums, structs};

/// The types that every version shares.
macro_rules! unchanged {
    ($($kind:ty),*) => {$(
        impl Upgrade for $kind {
            type Live = Self;

            fn upgrade(self) -> Self {
                self
            }
        }
    )*};
}

unchanged!(bool, u8, u16, u32, u64, i32, i64, f32, f64, String, Point, Rect, Names);
unchanged!(Name, TextId, BlockId, RoutineId, RoomId, SceneId, ThingDefId, LogicId, ObjectTypeId, ItemId, VerbId);
unchanged!(CharacterId, HeroId, PlaceId, GroundId, ArtId, PageId, SoundId, FontId);

impl<T: Upgrade> Upgrade for Vec<T> {
    type Live = Vec<T::Live>;

    fn upgrade(self) -> Self::Live {
        self.into_iter().map(T::upgrade).collect()
    }
}

impl<T: Upgrade> Upgrade for Option<T> {
    type Live = Option<T::Live>;

    fn upgrade(self) -> Self::Live {
        self.map(T::upgrade)
    }
}

impl<T: Upgrade> Upgrade for Box<T> {
    type Live = Box<T::Live>;

    fn upgrade(self) -> Self::Live {
        Box::new(T::upgrade(*self))
    }
}

impl<T: Upgrade, const N: usize> Upgrade for [T; N] {
    type Live = [T::Live; N];

    fn upgrade(self) -> Self::Live {
        self.map(T::upgrade)
    }
}

impl<A: Upgrade, B: Upgrade> Upgrade for (A, B) {
    type Live = (A::Live, B::Live);

    fn upgrade(self) -> Self::Live {
        (self.0.upgrade(), self.1.upgrade())
    }
}
