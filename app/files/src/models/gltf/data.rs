//! Buffers, views and accessors. The library's own reader knows no quantised or packed data.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;

use base64::Engine;
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Root};

use super::{PACKINGS, damaged, item};
use crate::models::Cause;
use crate::models::beside::{Beside, Purpose, Unread};

/// For a whole file. A sparse or packed accessor can claim any length.
const MOST_NUMBERS: usize = 200_000_000;

pub struct Data<'a> {
    pub root: &'a Root,
    /// One that cannot be read is a fault only if something needs it.
    buffers: Vec<Result<Cow<'a, [u8]>, Cause>>,
    used_buffers: RefCell<BTreeSet<usize>>,
    /// For each view.
    unpacked: Vec<OnceCell<Vec<u8>>>,
    numbers_left: Cell<usize>,
}

/// An accessor's elements, each of `width` numbers.
pub struct Table<T> {
    pub numbers: Vec<T>,
    pub width: usize,
}

impl<T> Table<T> {
    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.numbers.chunks_exact(self.width)
    }

    pub fn row(&self, index: usize) -> &[T] {
        &self.numbers[index * self.width..][..self.width]
    }
}

/// `None` for a `data:` URI.
pub fn file_name(uri: &str) -> Option<Cow<'_, str>> {
    (!uri.starts_with("data:")).then(|| percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
}

/// What is in a `data:` URI, or in a file beside the model.
pub fn fetch(uri: &str, purpose: Purpose, beside: &mut Beside<'_>) -> Result<Vec<u8>, Unread> {
    if let Some(name) = file_name(uri) {
        return Ok(beside.fetch(&name, purpose)?.bytes().into());
    }
    let text = uri.split_once(";base64,").map(|(_, text)| text.trim_end_matches('='));
    let bytes = text.and_then(|text| base64::engine::general_purpose::STANDARD_NO_PAD.decode(text).ok());
    bytes.ok_or_else(|| Unread::Missing("that is written into it is damaged".into()))
}

impl<'a> Data<'a> {
    /// `blob` is a GLB's own buffer.
    pub fn new(root: &'a Root, blob: Option<&'a [u8]>, beside: &mut Beside<'_>) -> Result<Self, Cause> {
        let buffers = root.buffers.iter().enumerate().map(|(index, buffer)| {
            let extensions =
                buffer.extensions.iter().flat_map(|own| PACKINGS.map(|name| own.others.get(name)));
            // It stands in for packed data, and need not exist.
            let is_fallback = extensions.flatten().any(|packing| packing["fallback"] == true);
            match buffer.uri.as_ref().filter(|_| !is_fallback).map(|uri| fetch(uri, Purpose::Buffer, beside))
            {
                Some(Ok(bytes)) => Ok(Ok(Cow::Owned(bytes))),
                Some(Err(Unread::Missing(cause))) => Ok(Err(format!("its data {cause}"))),
                Some(Err(too_large)) => Err(too_large.into()),
                None => Ok(Ok(Cow::Borrowed(blob.filter(|_| index == 0).unwrap_or_default()))),
            }
        });
        let unpacked = vec![OnceCell::new(); root.buffer_views.len()];
        Ok(Self {
            root,
            buffers: buffers.collect::<Result<_, Cause>>()?,
            used_buffers: RefCell::default(),
            unpacked,
            numbers_left: MOST_NUMBERS.into(),
        })
    }

    pub fn slice(&self, buffer: u64, offset: u64, length: u64) -> Result<&[u8], Cause> {
        let range = offset as usize..offset.saturating_add(length) as usize;
        let whole = self.buffers.get(buffer as usize).map(Result::as_ref).transpose()?;
        let bytes = whole.and_then(|bytes| bytes.get(range));
        bytes.ok_or_else(|| damaged(format!("buffer {buffer} is shorter than it should be")))
    }

    pub fn spend(&self, numbers: usize) -> Result<(), Cause> {
        let left = self.numbers_left.get().checked_sub(numbers);
        self.numbers_left.set(left.ok_or("its meshes and clips are past the limit of 200 million numbers")?);
        Ok(())
    }

    pub fn view(&self, index: Index<View>) -> Result<&[u8], Cause> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let Some(packing) = packing_of(view) else {
            return self.slice(
                view.buffer.value() as u64,
                view.byte_offset.map_or(0, |own| own.0),
                view.byte_length.0,
            );
        };
        let kept = &self.unpacked[index.value()];
        if let Some(bytes) = kept.get() {
            return Ok(bytes);
        }
        #[cfg(feature = "meshopt")]
        return super::packing::unpack(packing, self).map(|bytes| kept.get_or_init(|| bytes).as_slice());
        #[cfg(not(feature = "meshopt"))]
        Err(format!(
            "this build of Timewright was made without meshopt, and cannot unpack {}",
            packing["mode"]
        ))
    }

    /// The model shows something of the buffer that holds this view.
    pub fn mark_used(&self, index: Index<View>) {
        let buffer = self.root.buffer_views.get(index.value()).and_then(|view| match packing_of(view) {
            Some(packing) => packing["buffer"].as_u64().map(|buffer| buffer as usize),
            None => Some(view.buffer.value()),
        });
        self.used_buffers.borrow_mut().extend(buffer);
    }

    /// The files of the buffers that have been used.
    pub fn used_files(&self) -> Vec<Cow<'a, str>> {
        let file = |&buffer: &usize| file_name(self.root.buffers.get(buffer)?.uri.as_ref()?);
        self.used_buffers.borrow().iter().filter_map(file).collect()
    }

    /// Its elements must have one of these widths.
    pub fn floats(&self, index: Index<Accessor>, widths: &[usize]) -> Result<Table<f32>, Cause> {
        let table = self.read(index, widths, |number| number as f32)?;
        if table.numbers.iter().all(|number| number.is_finite()) {
            return Ok(table);
        }
        Err(damaged(format!("accessor {} holds what is not a number", index.value())))
    }

    /// Exporters leave such gaps in normals and texture coordinates, where they do no harm.
    pub fn floats_or_zeros(&self, index: Index<Accessor>, widths: &[usize]) -> Result<Table<f32>, Cause> {
        self.read(index, widths, |number| if number.is_finite() { number as f32 } else { 0.0 })
    }

    pub fn integers(&self, index: Index<Accessor>, widths: &[usize]) -> Result<Table<u32>, Cause> {
        self.read(index, widths, |number| number as u32)
    }

    fn read<T: Copy + Default>(
        &self,
        index: Index<Accessor>,
        widths: &[usize],
        convert: fn(f64) -> T,
    ) -> Result<Table<T>, Cause> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let misfit = || damaged(format!("accessor {} does not fit its data", index.value()));
        let (Valid(kind), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(misfit());
        };
        let width = Some(shape.multiplicity()).filter(|width| widths.contains(width)).ok_or_else(misfit)?;
        let count = accessor.count.0 as usize;
        let element = width * kind.0.size();
        let fill = |row: &mut [T], bytes: &[u8]| {
            for (own, bytes) in row.iter_mut().zip(bytes.chunks_exact(kind.0.size())) {
                *own = convert(number(kind.0, accessor.normalized, bytes));
            }
        };
        let stretch = |view, offset: u64, count: usize, stride: usize, element: usize| {
            let length =
                count.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(element));
            self.mark_used(view);
            self.view(view)?.get(offset as usize..).and_then(|rest| rest.get(..length)).ok_or_else(misfit)
        };
        let dense = accessor.buffer_view.map(|view| {
            let stride = item(&self.root.buffer_views, view, "buffer view")?
                .byte_stride
                .map_or(0, |own| own.0)
                .max(element);
            stretch(view, accessor.byte_offset.map_or(0, |own| own.0), count, stride, element)
                .map(|bytes| bytes.chunks(stride))
        });
        let dense = dense.transpose()?;
        self.spend(count.saturating_mul(width))?;
        let mut numbers = vec![T::default(); count * width];
        numbers
            .chunks_exact_mut(width)
            .zip(dense.into_iter().flatten())
            .for_each(|(row, bytes)| fill(row, bytes));
        if let Some(sparse) = &accessor.sparse {
            let Valid(places) = sparse.indices.component_type else { return Err(misfit()) };
            let (changed, size) = (sparse.count.0 as usize, places.0.size());
            let rows =
                stretch(sparse.indices.buffer_view, sparse.indices.byte_offset.0, changed, size, size)?;
            let values =
                stretch(sparse.values.buffer_view, sparse.values.byte_offset.0, changed, element, element)?;
            self.spend(changed)?;
            for (row, bytes) in rows.chunks_exact(size).zip(values.chunks_exact(element)) {
                fill(
                    numbers
                        .chunks_exact_mut(width)
                        .nth(number(places.0, false, row) as usize)
                        .ok_or_else(misfit)?,
                    bytes,
                );
            }
        }
        Ok(Table { numbers, width })
    }
}

fn packing_of(view: &View) -> Option<&serde_json::Value> {
    view.extensions.as_ref().and_then(|own| PACKINGS.iter().find_map(|name| own.others.get(*name)))
}

fn number(kind: ComponentType, is_normalised: bool, bytes: &[u8]) -> f64 {
    use bytemuck::pod_read_unaligned as read;
    let value: f64 = match kind {
        ComponentType::I8 => i8::from_le_bytes(read(bytes)).into(),
        ComponentType::U8 => u8::from_le_bytes(read(bytes)).into(),
        ComponentType::I16 => i16::from_le_bytes(read(bytes)).into(),
        ComponentType::U16 => u16::from_le_bytes(read(bytes)).into(),
        ComponentType::U32 => u32::from_le_bytes(read(bytes)).into(),
        ComponentType::F32 => return f32::from_le_bytes(read(bytes)).into(),
    };
    if is_normalised { (value / whole_of(kind)).max(-1.0) } else { value }
}

/// What stands for 1 in a normalised accessor.
pub fn whole_of(kind: ComponentType) -> f64 {
    match kind {
        ComponentType::I8 => i8::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::U32 => u32::MAX.into(),
        ComponentType::F32 => 1.0,
    }
}
