"""Every statement that reads a library on Neo4j. They are fixed: data travels only as parameters.

Labels carry a prefix so that a library can share a database with other graphs. A statement that
takes `$listed` is sent a page of it at a time, which bounds the server's memory and ours.
"""

LIBRARY = "MATCH (library:CiteweaveLibrary) RETURN properties(library)"

WRITES_SINCE = """
MATCH (first:CiteweaveWrite {replaced_revision: $token})
MATCH (later:CiteweaveWrite {kind: first.kind}) WHERE later.number >= first.number
RETURN later.number - first.number, later.keys
"""

NOTES = """
MATCH (note:CiteweaveNote) WHERE note.kind = coalesce($kind, note.kind)
RETURN note.text ORDER BY note.kind, note.key
"""

_LISTED_PAPER = "UNWIND $listed AS key MATCH (paper:CiteweavePaper {key: key})"

_CURRENT_VECTOR = """
MATCH (paper:CiteweavePaper)-[:EMBEDDED_AS]->(vector)
WHERE vector.encoder = $encoder AND vector.fingerprint = paper.fingerprint
"""

COUNTS = f"""
RETURN COUNT {{ (:CiteweavePaper {{stub: false}}) }},
    COUNT {{ (:CiteweavePaper {{stub: true}}) }},
    COUNT {{ (:CiteweavePaper)-[:CITES]->() }},
    COUNT {{ (:CiteweaveParagraph)-[:MENTIONS]->() }},
    COUNT {{ {_CURRENT_VECTOR} }}
"""

KEYS_FOR = """
UNWIND $listed AS name
MATCH (:CiteweaveClue {text: name})-[:FINDS {names_it: true}]->(paper) RETURN name, paper.key
"""

CITED_KEYS = """
UNWIND $listed AS name
MATCH (:CiteweaveClue {text: name})-[:FINDS {is_cited: true}]->(paper) RETURN name, paper.key
"""

HOLDER_COUNTS = """
UNWIND $listed AS text
MATCH (clue:CiteweaveClue {text: text}) RETURN text, COUNT { (clue)-[:FINDS]->() }
"""

HOLDERS = """
UNWIND $listed AS text
MATCH (:CiteweaveClue {text: text})-[:FINDS]->(paper) RETURN collect(DISTINCT paper.key)
"""

CITERS = """
UNWIND $listed AS key
MATCH (:CiteweavePaper {key: key})<-[:CITES]-(citing) RETURN collect(DISTINCT citing.key)
"""

PAPERS = f"{_LISTED_PAPER} RETURN key, paper.paper"
DOSSIERS = f"{_LISTED_PAPER} RETURN key, paper.dossier"
BODIES = "UNWIND $listed AS name MATCH (body:CiteweaveBody {name: name}) RETURN name, body.text"

# The driver's cost is per record and per value, so a page comes back as a few flat lists.
OUTLINE = f"""{_LISTED_PAPER}
RETURN collect(key), collect(coalesce(paper.year, 0)), collect(paper.stub),
    collect(paper.references_known), collect(paper.fingerprint)
"""

CITATIONS = f"{_LISTED_PAPER}-[:CITES]->(cited) RETURN collect(key * {2**32} + cited.key)"

_PARAGRAPHS = """
WITH DISTINCT citing, paragraph
RETURN citing.key, paragraph.position, paragraph.text, paragraph.section, paragraph.page,
    paragraph.turns,
    [(paragraph)-[m:MENTIONS]->(cited) | [m.ordinal, cited.key, m.marker, m.sentence]]
ORDER BY citing.key, paragraph.position
"""

PARAGRAPHS_CITING = f"""
MATCH (:CiteweavePaper {{key: $key}})<-[:MENTIONS]-(paragraph)<-[:CONTAINS]-(citing) {_PARAGRAPHS}
"""

PARAGRAPHS_OF = f"""
UNWIND $listed AS key
MATCH (citing:CiteweavePaper {{key: key}})-[:CONTAINS]->(paragraph) {_PARAGRAPHS}
"""

PARAGRAPHS_AT = f"""
UNWIND $listed AS place
MATCH (citing:CiteweavePaper {{key: place[0]}})-[:CONTAINS]->(paragraph {{position: place[1]}})
{_PARAGRAPHS}
"""

WITH_PARAGRAPHS = f"{_LISTED_PAPER} WHERE (paper)-[:CONTAINS]->() RETURN collect(key)"

UNEMBEDDED = f"""{_LISTED_PAPER}
WHERE NOT paper.stub AND paper.fingerprint <> 0 AND NOT EXISTS {{ {_CURRENT_VECTOR} }}
RETURN collect(key)
"""

VECTORS = f"{_LISTED_PAPER} {_CURRENT_VECTOR} RETURN key, vector.values ORDER BY key"
