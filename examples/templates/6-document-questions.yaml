# Document Q&A
# An Agent answers a question from a PDF, a Word file or a spreadsheet.
format: 1
name: Document questions
description: Answers a question about a document or a spreadsheet, from that file alone.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [message, document]
        properties:
          message:
            type: string
            description: Your question
            examples:
              - How long is the notice period?
          document: { type: file, description: The file to read }
  - id: reader
    type: agent
    config:
      name: Read and answer
      instructions: >-
        Answer from the attached file alone, and quote the passage that you rely on. If the file
        does not say, say so.
      attachments: [input.document]
  - id: end
    type: end
edges:
  - { source: start, target: reader }
  - { source: reader, target: end }
