//! Where the tree of nodes puts each one.

use super::document::{Document, Node, item};
use crate::message::{Message, message};
use glam::{DAffine3, DMat4, DQuat, DVec3};

pub(super) struct Placement {
    /// For each node, from its own space to the scene's.
    pub transforms: Vec<DAffine3>,
    /// The default scene's nodes, depth first, less those that are hidden.
    pub shown: Vec<usize>,
}

pub(super) fn place(document: &Document) -> Result<Placement, Message> {
    let count = document.nodes.len();
    let mut is_root = vec![true; count];
    for &child in document.nodes.iter().flat_map(|node| &node.children) {
        is_root.get_mut(child).map(std::mem::take);
    }
    let roots = match document.scenes.len() {
        0 => (0..count).filter(|&node| is_root[node]).collect(),
        _ => item(&document.scenes, document.scene, "scene")?.nodes.clone(),
    };
    let mut placement = Placement { transforms: vec![DAffine3::IDENTITY; count], shown: Vec::new() };
    let mut seen = vec![false; count];
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|node| (node, DAffine3::IDENTITY, true)).collect();
    while let Some((index, parent, parent_is_shown)) = waiting.pop() {
        let node = item(&document.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index], true) {
            return Err(message!("gltf-ring", "node {index} has two parents, or is its own ancestor", index));
        }
        let (transform, is_shown) = (parent * transform_of(node), parent_is_shown && !node.is_hidden());
        placement.transforms[index] = transform;
        placement.shown.extend(is_shown.then_some(index));
        waiting.extend(node.children.iter().rev().map(|&child| (child, transform, is_shown)));
    }
    Ok(placement)
}

fn transform_of(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    }
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |turn| DQuat::from_array(turn).normalize());
    let scale = node.scale.map_or(DVec3::ONE, DVec3::from);
    DAffine3::from_scale_rotation_translation(scale, rotation, node.translation.into())
}
