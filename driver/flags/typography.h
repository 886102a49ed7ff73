// Flags pasted from a web page or a document, where dashes, quotes and spaces have been prettified.
#pragma once

// Why a compiler would not read this word as the flag that it looks like, or NULL.
const char *typographic_slip_in(const char *flag);
