//! Fills `{{name}}` in a manifest, and escapes an author's text for each kind of manifest.

/// One pass, so braces within a value are left alone. Values are put in as they are: escape them first.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").expect("our templates close their braces");
        let (_, value) = values.iter().find(|(known, _)| *known == name).expect("our templates use known names");
        text.extend([*value, rest]);
    }
    text
}

pub fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// For a resource or a manifest attribute. Android's tools give a meaning to much of ASCII's punctuation (`@`, `?`,
/// `%`, quotes, `${`) and fold white space, so all of that is spelled as `\uXXXX`.
pub fn android(text: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || " .,-_:!()+".contains(c) || (!c.is_ascii() && !c.is_whitespace());
    text.chars().map(|c| if plain(c) { c.to_string() } else { format!("\\u{:04x}", u32::from(c)) }).collect()
}
