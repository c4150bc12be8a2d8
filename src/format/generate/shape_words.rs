//! Shapes as the user names them: `path`, or `a=rising` for one name.

use super::outline::Outline;
use super::request::{Request, ShapeChoice};
use super::shapes::{CATALOGUE, CountShape, Family, Shape, ValueShape};
use crate::Error;
use crate::base::{escape, quote};
use crate::format::model::SlotId;

/// Names the one shape that every problem has.
pub const RANDOM_WORD: &str = "random";

/// The title of each family, with the names of its shapes.
pub fn shapes_by_family() -> [(&'static str, Vec<&'static str>); 8] {
    Family::ALL.map(|family| (family.title(), family.shapes().map(Shape::name).collect()))
}

impl Outline {
    /// Adds the shapes to the request. A word such as `dense` stands for a shape in each family that
    /// has it, unless another word names one of that family.
    pub fn add_shapes(&self, words: &[String], request: &mut Request) -> Result<(), Error> {
        let mut meanings = Vec::new();
        for word in words {
            let refusal = |reason: String| {
                Error::Usage(format!("--shape {}: {reason}", escape(word.as_bytes())))
            };
            meanings.push(self.meanings_of(word).map_err(refusal)?);
        }
        meanings.sort_by_key(|choices| choices.len() == 1);
        request.shapes.extend(meanings.into_iter().flatten());
        // The cases would have to share what one can have.
        if request.shapes.iter().any(|choice| choice.shape == Shape::Counts(CountShape::Largest)) {
            request.amount = request.amount.or(self.base.amount);
        }
        Ok(())
    }

    fn meanings_of(&self, word: &str) -> Result<Vec<ShapeChoice>, String> {
        let (name, wanted) = word
            .rsplit_once('=')
            .map_or((None, word), |(name, wanted)| (Some(name.trim()), wanted));
        let wanted = wanted.trim().to_lowercase();
        let slots = name.map_or(Ok(vec![None]), |name| self.slots_named(name))?;
        let mut choices = Vec::new();
        for &slot in &slots {
            let named = CATALOGUE
                .iter()
                .filter(|&&(name, shape)| name == wanted && self.suits(shape, slot));
            choices.extend(named.map(|&(_, shape)| ShapeChoice { slot, shape }));
        }
        if !choices.is_empty() {
            return Ok(choices);
        } else if wanted == RANDOM_WORD {
            return Ok(vec![ShapeChoice {
                slot: slots[0],
                shape: Shape::Values(ValueShape::Random),
            }]);
        }
        let owner = name.map_or("the format".into(), |name| quote(name.as_bytes()));
        let reason = match CATALOGUE.iter().any(|&(name, _)| name == wanted) {
            true => format!("{owner} has no place for that shape"),
            false => "there is no such shape".into(),
        };
        Err(reason + &self.list_of_shapes(&slots))
    }

    /// A text stands for its length too.
    fn slots_named(&self, name: &str) -> Result<Vec<Option<SlotId>>, String> {
        let mut slots: Vec<SlotId> = self.model.named(name).collect();
        slots.extend(self.model.named(name).filter_map(|text| self.model.length_of(text)));
        slots.extend(self.sizes.iter().filter(|size| size.name == name).map(|size| size.slot));
        slots.dedup();
        if slots.is_empty() {
            return Err(format!("the format has no {}", quote(name.as_bytes())));
        }
        Ok(slots.into_iter().map(Some).collect())
    }

    fn list_of_shapes(&self, slots: &[Option<SlotId>]) -> String {
        let mut list = String::new();
        for family in Family::ALL {
            let suits = |&shape: &Shape| slots.iter().any(|&slot| self.suits(shape, slot));
            let names: Vec<&str> = family.shapes().filter(suits).map(Shape::name).collect();
            if !names.is_empty() {
                list += &format!("\n  for {}: {}", family.title(), names.join(", "));
            }
        }
        list
    }
}
