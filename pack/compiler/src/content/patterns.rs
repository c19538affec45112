//! How routines and object types are written with parameters, and how things name their type.

use std::ops::Deref;

use serde_json::{Value, json};

use super::room::{Hotspot, ObjectType, Prop};
use crate::commands::Commands;
use crate::diagnostics::Code;
use crate::syntax::declaring::*;
use crate::syntax::{Parametric, Params, Pattern};

const ABOUT_PARAMS: &str =
    "Its parameters: `'name'` for one that must be given, and `{ name: default }` for one that need not.";

impl Parametric for Commands {
    fn body(template: &Node, reader: &mut Reader) -> Option<Node> {
        let [_, commands] = reader.fields(template, "a routine", &[("params", false), ("do", false)]);
        commands.cloned()
    }

    fn template_schema(definitions: &mut Definitions) -> Value {
        define("RoutineWithParams", definitions, |definitions| {
            // Any value may be a parameter, so the commands are only there to be suggested.
            let commands = json!({ "anyOf": [Self::schema(definitions), {}] });
            let mut schema = object_schema(vec![
                ("params", &[ABOUT_PARAMS], Params::schema(definitions), false),
                ("do", &["Its commands, in which `'@name'` stands for an argument."], commands, false),
            ]);
            schema["description"] = "A routine that takes arguments.".into();
            schema
        })
    }
}

impl Parametric for ObjectType {
    fn body(template: &Node, _: &mut Reader) -> Option<Node> {
        let fields = template.members().iter().filter(|member| &*member.key != "params");
        Some(Node { span: template.span, value: Json::Object(fields.cloned().collect()) })
    }

    fn template_schema(definitions: &mut Definitions) -> Value {
        define("TypeWithParams", definitions, |definitions| {
            let mut schema = object_schema(vec![("params", &[ABOUT_PARAMS], Params::schema(definitions), false)]);
            let about = "An object type that takes arguments. It has the fields of any other, in which `'@name'` \
                         stands for an argument.";
            schema["description"] = about.into();
            schema["additionalProperties"] = true.into();
            schema
        })
    }
}

/// A thing that may have a `type`.
pub(crate) trait Thing: Shape {
    fn object_type(&mut self) -> &mut Option<Word>;

    /// Whether it must have a name unless it has a type.
    const NEEDS_A_NAME: bool;
}

impl Thing for Prop {
    const NEEDS_A_NAME: bool = false;

    fn object_type(&mut self) -> &mut Option<Word> {
        &mut self.object_type
    }
}

impl Thing for Hotspot {
    const NEEDS_A_NAME: bool = true;

    fn object_type(&mut self) -> &mut Option<Word> {
        &mut self.object_type
    }
}

/// A thing whose `type` names the copy for its arguments.
#[derive(Default)]
pub(crate) struct Instance<T>(T);

impl<T> Deref for Instance<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Thing> Shape for Instance<T> {
    fn expected() -> String {
        T::expected()
    }

    fn fits(value: &Json) -> bool {
        T::fits(value)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let mut thing = T::read(node, reader)?;
        let given = |key| node.get(key).filter(|value| !matches!(value.value, Json::Null));
        if let Some(of) = thing.object_type() {
            reader.apply(Pattern::ObjectType, of, node);
        } else if given("type").is_none() {
            if T::NEEDS_A_NAME && given("name").is_none() {
                reader.report.error(Code::InvalidValue, node.span, "missing field: a hotspot needs \"name\"");
            }
            if let Some(with) = given("with") {
                reader.report.warning(Code::NoEffect, with.span, "\"with\" has no effect without a \"type\"");
            }
        }
        Some(Self(thing))
    }

    fn schema(definitions: &mut Definitions) -> Value {
        T::schema(definitions)
    }
}
