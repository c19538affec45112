//! Writes small OpenType files.

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

pub type Tables = Vec<(&'static [u8; 4], Vec<u8>)>;

/// A font file, or a collection if there are several faces.
pub fn file(faces: &[Tables]) -> Vec<u8> {
    let mut file = Vec::new();
    if faces.len() > 1 {
        file = [b"ttcf".to_vec(), words(&[1, 0, 0, faces.len() as u16]), vec![0; 4 * faces.len()]].concat();
    }
    for (at, tables) in faces.iter().enumerate() {
        let start = file.len();
        if faces.len() > 1 {
            file[12 + 4 * at..][..4].copy_from_slice(&(start as u32).to_be_bytes());
        }
        file.extend(words(&[1, 0, tables.len() as u16, 0, 0, 0]));
        let mut offset = start + 12 + 16 * tables.len();
        for (tag, table) in tables {
            file.extend([tag.to_vec(), words(&[0, 0, 0, offset as u16, 0, table.len() as u16])].concat());
            offset += table.len();
        }
        file.extend(tables.iter().flat_map(|(_, table)| table));
    }
    file
}
