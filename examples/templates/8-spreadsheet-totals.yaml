# Spreadsheet totals
# Reads a CSV file or a workbook, and adds up its columns in code. Uses no model.
format: 1
name: Spreadsheet totals
description: Counts the rows of a spreadsheet, and adds up each column of numbers.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [document]
        properties:
          document: { type: file, description: A CSV file or a workbook }
  - id: extract
    type: extract
    config: { name: Read the file, source: input.document }
  - id: total
    type: code
    config:
      name: Add up
      code: |
        // The first sheet, one total for each column of numbers.
        const [table] = previous.tables;
        if (!table) throw new Error("This file holds no table.");
        const totals = {};
        for (const row of table.rows) {
          for (const [column, value] of Object.entries(row)) {
            if (typeof value === "number") totals[column] = (totals[column] ?? 0) + value;
          }
        }
        return { rows: table.rows.length, totals };
  - id: end
    type: end
edges:
  - { source: start, target: extract }
  - { source: extract, target: total }
  - { source: total, target: end }
