// Sends the editor its diagnostics. A file's are those that the lint of any open document found in it.
#pragma once

#include "driver/server/document.h"
#include "driver/server/places.h"

typedef struct {
    const GPtrArray *documents; // Of Document *.
    json_t *unopened;           // From the key of a file that is not open to what was last sent for it.
} Publisher;

// Takes ownership of `findings`, which the document's linter has sent.
void publish_findings(const Publisher *publisher, Document *document, json_t *findings);

// Call the first once the document is among `documents`, and the second once it no longer is.
void publish_opened(const Publisher *publisher, const Document *document);
void publish_closed(const Publisher *publisher, const Document *document);

// The document whose lint gave a diagnostic on these lines of `file`; itself, if it did or none did.
Document *publish_source(const Publisher *publisher, Document *file, Range range);
