//! The ways in which a large input can differ, for a search to choose from.

use super::outline::Outline;
use super::roles::Role;
use super::shapes::{Family, GraphForm, KindShape, Labels, Shape, TextShape, ValueShape};
use crate::format::model::SlotId;

/// Each entry is what `--shape` would be given, and so may be several words with commas between them.
#[derive(Default)]
pub struct ShapeMenu {
    /// One of these is always chosen. The first makes all the counts as large as they can be together.
    pub counts: Vec<String>,
    /// At most one is chosen from each list. With none, an input is plainly random.
    pub general: Vec<Vec<String>>,
    /// The same, for one name each.
    pub by_name: Vec<Vec<String>>,
}

/// What a name has when no shape is asked for.
const PLAIN: [Shape; 5] = [
    Shape::Values(ValueShape::Random),
    Shape::Graph(GraphForm::Random),
    Shape::Labels(Labels::Shuffled),
    Shape::Text(TextShape::Random),
    Shape::Kinds(KindShape::Mixed),
];

impl Outline {
    pub fn menu(&self) -> ShapeMenu {
        let mut counts = vec![if self.sizes.is_empty() { "" } else { "largest" }.to_owned()];
        for others in
            ["middle", "small", "largest", "smallest"].into_iter().filter(|_| self.sizes.len() > 1)
        {
            counts.extend(self.sizes.iter().map(|size| format!("{}=largest,{others}", size.name)));
        }
        let mut menu = ShapeMenu { counts, general: self.lists_for(None), by_name: Vec::new() };
        let names: Vec<SlotId> =
            self.names().filter(|&(_, role)| role != Role::Size).map(|(slot, _)| slot).collect();
        for &slot in names.iter().filter(|_| names.len() > 1) {
            menu.by_name.extend(self.lists_for(Some(slot)));
        }
        menu
    }

    fn lists_for(&self, name: Option<SlotId>) -> Vec<Vec<String>> {
        let prefix = name.map_or(String::new(), |slot| format!("{}=", self.model.slots[slot].name));
        let words_of = |family: Family| -> Vec<String> {
            let shapes =
                self.shapes_of(family, name).into_iter().filter(|shape| !PLAIN.contains(shape));
            shapes.map(|shape| format!("{prefix}{}", shape.name())).collect()
        };
        let mut graphs = Vec::new();
        if name.is_none() {
            graphs = words_of(Family::Graph);
            // An order of the vertices does nothing alone, so it comes with each form of tree.
            for labels in words_of(Family::Labels) {
                let forms = self.shapes_of(Family::Graph, None).into_iter();
                let trees =
                    forms.filter(|form| matches!(form, Shape::Graph(form) if form.is_tree()));
                graphs.extend(trees.map(|form| format!("{},{labels}", form.name())));
            }
        }
        let others = [Family::Text, Family::Values, Family::Ranges, Family::Kinds, Family::Points]
            .map(words_of);
        [graphs].into_iter().chain(others).filter(|words| !words.is_empty()).collect()
    }
}
