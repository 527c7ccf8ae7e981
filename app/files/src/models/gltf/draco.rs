//! Meshes that are packed with Draco.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::Index;
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use serde::Deserialize;

use super::data::{Data, Table, whole_of};
use super::meshes::{attribute, triangles_in};
use super::{damaged, item};
use crate::models::{Cause, MOST_BYTES};

pub const EXTENSION: &str = "KHR_draco_mesh_compression";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packing {
    buffer_view: Index<View>,
    /// Draco's id for each of glTF's names.
    attributes: BTreeMap<String, u32>,
}

pub struct Unpacked {
    mesh: Mesh,
    ids: BTreeMap<String, u32>,
}

impl Unpacked {
    /// `None` for a mesh that is not packed.
    pub fn of(primitive: &Primitive, data: &Data<'_>) -> Result<Option<Self>, Cause> {
        let Some(packing) = primitive.extensions.as_ref().and_then(|own| own.others.get(EXTENSION)) else {
            return Ok(None);
        };
        let Packing { buffer_view, attributes } = Packing::deserialize(packing).map_err(damaged)?;
        // The limits were checked against what the file states, so it may hold no more.
        let triangles = triangles_in(data.root, primitive) as u64;
        let limits = DecodeLimits::default()
            .with_max_faces(triangles)
            .with_max_points(3 * triangles)
            .with_max_decoded_bytes(2 * MOST_BYTES as u64);
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(data.view(buffer_view)?).with_limits(limits), &mut mesh)
            .map_err(|cause| damaged(format!("its Draco data cannot be unpacked ({cause})")))?;
        data.mark_used(buffer_view);
        Ok(Some(Self { mesh, ids: attributes }))
    }

    pub fn indices(&self) -> Vec<u32> {
        self.mesh.faces().as_flattened().iter().map(|point| point.0).collect()
    }

    /// `None` for an attribute that lies outside the packing.
    pub fn floats(
        &self,
        (primitive, semantic): (&Primitive, &Semantic),
        widths: &[usize],
        data: &Data<'_>,
    ) -> Result<Option<Table<f32>>, Cause> {
        let name = semantic.to_string();
        let Some((id, accessor)) = self.ids.get(&name).zip(attribute(primitive, semantic.clone())) else {
            return Ok(None);
        };
        let own =
            self.mesh.attribute_by_unique_id(*id).filter(|own| widths.contains(&own.num_components().into()));
        let own = own.ok_or_else(|| damaged(format!("its Draco data has no {name}")))?;
        let (count, width) = (self.mesh.num_points(), usize::from(own.num_components()));
        data.spend(count * width)?;
        let accessor = item(&data.root.accessors, accessor, "accessor")?;
        let whole = match accessor.component_type {
            Valid(kind) if accessor.normalized && kind.0 != ComponentType::F32 => whole_of(kind.0) as f32,
            _ => 1.0,
        };
        let mut numbers = own.read_f32s(count, width);
        numbers
            .iter_mut()
            .for_each(|number| *number = if number.is_finite() { *number / whole } else { 0.0 });
        Ok(Some(Table { numbers, width }))
    }
}
