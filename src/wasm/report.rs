//! A report as it crosses over.

use serde::Serialize;
use serde_bytes::ByteBuf;

use super::packing::{Packed, pack};
use crate::views::{self, Report};

#[derive(Serialize)]
struct PackedFigure {
    name: String,
    title: String,
    caption: String,
    folded: bool,
    bytes: Packed,
}

#[derive(Serialize)]
pub(super) struct PackedTable {
    name: String,
    title: String,
    open: bool,
    rows: usize,
    columns: Vec<(String, bool)>,
    bytes: Packed,
}

impl From<views::Table> for PackedTable {
    fn from(table: views::Table) -> Self {
        Self {
            bytes: pack(&table),
            rows: table.rows(),
            columns: table.columns.iter().map(|column| (column.name.clone(), column.is_numeric())).collect(),
            name: table.name,
            title: table.title,
            open: table.is_open,
        }
    }
}

#[derive(Serialize)]
pub(super) struct PackedReport {
    summary: String,
    facts: Vec<(String, String)>,
    notices: Vec<String>,
    methods: String,
    figures: Vec<PackedFigure>,
    tables: Vec<PackedTable>,
    downloads: Vec<(String, String, ByteBuf)>,
}

impl From<Report> for PackedReport {
    fn from(Report { summary, facts, notices, figures, tables, downloads, methods }: Report) -> Self {
        let figures = figures.into_iter().map(|figure| PackedFigure {
            bytes: pack(&figure),
            name: figure.name,
            title: figure.title,
            caption: figure.caption,
            folded: figure.is_folded,
        });
        let downloads = downloads
            .into_iter()
            .map(|file| (file.name, file.title, file.text.into_bytes().into()))
            .collect();
        Self {
            summary,
            facts,
            notices,
            methods,
            figures: figures.collect(),
            tables: tables.into_iter().map(Into::into).collect(),
            downloads,
        }
    }
}
