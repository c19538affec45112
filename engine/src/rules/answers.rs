//! What a typed answer puts in its flag.

use wayfare_format::{Story, TextId, Value, Wanted};

use super::Datum;

/// The error says why the answer cannot be taken. `translated` gives a text in the player's language.
pub fn read_answer<'t>(
    story: &Story,
    wants: &Wanted,
    typed: &str,
    translated: impl Fn(TextId) -> &'t str,
) -> Result<Datum, String> {
    let typed = typed.trim();
    match *wants {
        Wanted::Number { least, most } => {
            // An input method may give full-width digits.
            let narrow = |letter: char| match letter {
                '\u{ff0b}'..='\u{ff19}' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
                _ => letter,
            };
            let number = typed.chars().map(narrow).collect::<String>().parse().ok();
            let number = number.filter(|number| (least..=most).contains(number));
            number.map(|it| Value::Int(it).into()).ok_or(format!("the answer is a whole number from {least} to {most}"))
        }
        Wanted::Text { max_length, .. } if typed.chars().count() > max_length as usize => {
            Err(format!("the answer has at most {max_length} characters"))
        }
        Wanted::Text { .. } if typed.contains(char::is_control) => Err("the answer is one line of plain text".into()),
        Wanted::Text { ignore_case, ignore_spaces, ref known, .. } => {
            let plain = |text: &str| {
                let text = if ignore_spaces { text.split_whitespace().collect() } else { text.to_owned() };
                // Through upper case, so that ß meets SS and a final sigma the other.
                if ignore_case { text.to_uppercase().to_lowercase() } else { text }
            };
            let wanted = plain(typed);
            let exact = known.iter().find(|(word, _)| story[*word] == *typed);
            let translation = || known.iter().find(|(_, text)| plain(translated(*text)) == wanted);
            let original = || known.iter().find(|(word, _)| plain(&story[*word]) == wanted);
            let found = exact.or_else(translation).or_else(original);
            Ok(found.map_or_else(|| Datum::Made(typed.into()), |&(word, _)| Value::Text(word).into()))
        }
    }
}

/// How many characters the longest answer has.
pub fn longest_answer(wants: &Wanted) -> usize {
    match *wants {
        Wanted::Text { max_length, .. } => max_length as usize,
        Wanted::Number { least, most } => least.to_string().len().max(most.to_string().len()),
    }
}
