//! How a sequence leaves the nodes of a dialogue, in play and in proofs.

use wayfare_format::{NODE_EXIT, NodeMove};

use super::fiber::{Cursor, Role};

/// Has the nodes that `how` leaves go to their exits, and drops the options that they were in. Gives the place and the
/// depth of the outermost of them.
pub fn leave_nodes<F>(
    frames: &mut Vec<F>,
    how: NodeMove,
    cursor_of: fn(&mut F) -> Option<&mut Cursor>,
) -> (usize, u32) {
    for at in (0..frames.len()).rev() {
        match cursor_of(&mut frames[at]).filter(|cursor| matches!(cursor.role, Role::Node | Role::Detour)) {
            Some(node) => {
                node.pc = node.end.saturating_sub(NODE_EXIT);
                if node.role == Role::Node || how == NodeMove::Return {
                    return (at, node.depth);
                }
            }
            None => _ = frames.remove(at),
        }
    }
    (0, 0)
}
