# New rows
# Polls an export until it is ready, and makes a workbook of the rows that are new.
format: 1
name: New rows
description: Gives a workbook of the export's rows that no earlier run has given.
nodes:
  - id: start
    type: start
    config: { input_schema: { type: object, properties: {} } }
  - id: export
    type: http
    config: { name: Poll the export, url: https://api.example.com/exports/latest }
    repeat:
      until: { left: export.body.status, op: eq, right: ready }
      every_seconds: 30
      max_attempts: 20
  - id: fresh
    type: store
    config:
      {
        name: Keep what is new,
        operation: filter_new,
        key: exported_rows,
        items: export.body.rows,
        by: id,
      }
  - id: workbook
    type: make_file
    config: { name: Make the workbook, file_name: new-rows.xlsx, content: "{{ fresh.items }}" }
  - id: end
    type: end
    config: { output: { count: "{{ fresh.count }}", workbook: "{{ workbook.file }}" } }
edges:
  - { source: start, target: export }
  - { source: export, target: fresh }
  - { source: fresh, target: workbook }
  - { source: workbook, target: end }
