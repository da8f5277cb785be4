"""Every statement that is sent to Neo4j. They are fixed: data travels only as parameters.

Labels carry a prefix so that a library can share a database with other graphs.
"""

CONSTRAINTS = (
    """CREATE CONSTRAINT citeweave_library IF NOT EXISTS
       FOR (n:CiteweaveLibrary) REQUIRE n.name IS UNIQUE""",
    """CREATE CONSTRAINT citeweave_paper IF NOT EXISTS
       FOR (n:CiteweavePaper) REQUIRE n.key IS UNIQUE""",
    """CREATE CONSTRAINT citeweave_clue IF NOT EXISTS
       FOR (n:CiteweaveClue) REQUIRE n.text IS UNIQUE""",
    """CREATE CONSTRAINT citeweave_body IF NOT EXISTS
       FOR (n:CiteweaveBody) REQUIRE n.name IS UNIQUE""",
)

LIBRARY = "MATCH (library:CiteweaveLibrary) RETURN properties(library)"

# Setting a property takes the node's write lock, which makes other writers wait.
LOCK = """
MERGE (library:CiteweaveLibrary {name: 'citeweave'})
ON CREATE SET library.format = $format, library.id = randomUUID(), library.next_key = 0,
    library.graph_revision = randomUUID(), library.vector_revision = randomUUID()
SET library.written = timestamp()
"""

DROP_CLUES = """
UNWIND $rows AS row
MATCH (clue:CiteweaveClue {text: row[0]})-[finds:FINDS]->(paper) WHERE paper.key = row[1]
DELETE finds
WITH DISTINCT clue WHERE NOT (clue)--() DELETE clue
"""

REMOVE_PAPERS = """
UNWIND $rows AS key
MATCH (paper:CiteweavePaper {key: key})
OPTIONAL MATCH (paper)-[:CONTAINS|EMBEDDED_AS]->(part)
DETACH DELETE part, paper
"""

PUT_PAPERS = "UNWIND $rows AS row MERGE (paper:CiteweavePaper {key: row.key}) SET paper = row"

ADD_CLUES = """
UNWIND $rows AS row
MATCH (paper:CiteweavePaper {key: row[1]})
MERGE (clue:CiteweaveClue {text: row[0]})
CREATE (clue)-[:FINDS {names_it: row[2]}]->(paper)
"""

DROP_CITATIONS = """
UNWIND $rows AS key
MATCH (:CiteweavePaper {key: key})-[citation:CITES]->() DELETE citation
"""

PUT_CITATIONS = """
UNWIND $rows AS row
MATCH (citing:CiteweavePaper {key: row[0]}) MATCH (cited:CiteweavePaper {key: row[1]})
CREATE (citing)-[:CITES]->(cited)
"""

DROP_PARAGRAPHS = """
UNWIND $rows AS key
MATCH (:CiteweavePaper {key: key})-[:CONTAINS]->(paragraph) DETACH DELETE paragraph
"""

PUT_PARAGRAPHS = """
UNWIND $rows AS row
MATCH (citing:CiteweavePaper {key: row.citing})
CREATE (citing)-[:CONTAINS]->(paragraph:CiteweaveParagraph) SET paragraph = row.paragraph
WITH paragraph, row UNWIND range(0, size(row.mentions) - 1) AS ordinal
WITH paragraph, ordinal, row.mentions[ordinal] AS mention
MATCH (cited:CiteweavePaper {key: mention[0]})
CREATE (paragraph)-[:MENTIONS {ordinal: ordinal, marker: mention[1], sentence: mention[2]}]->(cited)
"""

PUT_BODIES = """
UNWIND $rows AS row
MERGE (body:CiteweaveBody {name: row[0]}) SET body.text = row[1]
WITH body WHERE body.text IS NULL DELETE body
"""

PUT_NOTE = """
MERGE (note:CiteweaveNote {kind: $kind, key: $key}) SET note.text = $text
WITH note WHERE note.text IS NULL DELETE note
"""

NOTES = """
MATCH (note:CiteweaveNote) WHERE note.kind = coalesce($kind, note.kind)
RETURN note.text ORDER BY note.kind, note.key
"""

GRAPH_CHANGED = """
MATCH (library:CiteweaveLibrary)
SET library.graph_revision = randomUUID(),
    library.next_key = CASE WHEN library.next_key < $next THEN $next ELSE library.next_key END
"""

PUT_VECTORS = """
UNWIND $rows AS row
MATCH (paper:CiteweavePaper {key: row.key})
MERGE (paper)-[:EMBEDDED_AS]->(vector:CiteweaveVector {encoder: $encoder})
SET vector.fingerprint = row.fingerprint, vector.values = row.values
"""

VECTORS_CHANGED = "MATCH (library:CiteweaveLibrary) SET library.vector_revision = randomUUID()"

_CURRENT_VECTOR = """
MATCH (paper:CiteweavePaper)-[:EMBEDDED_AS]->(vector:CiteweaveVector {encoder: $encoder})
WHERE vector.fingerprint = paper.fingerprint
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

HOLDERS = """
UNWIND $listed AS text
MATCH (:CiteweaveClue {text: text})-[:FINDS]->(paper) RETURN collect(DISTINCT paper.key)
"""

CITERS = """
UNWIND $listed AS key
MATCH (:CiteweavePaper {key: key})<-[:CITES]-(citing) RETURN collect(DISTINCT citing.key)
"""

PAPERS = "UNWIND $listed AS key MATCH (paper:CiteweavePaper {key: key}) RETURN key, paper.paper"
DOSSIERS = "UNWIND $listed AS key MATCH (paper:CiteweavePaper {key: key}) RETURN key, paper.dossier"
BODIES = "UNWIND $listed AS name MATCH (body:CiteweaveBody {name: name}) RETURN name, body.text"

# The driver's cost is per record, so whole-graph reads come back as lists.
OUTLINE = """
MATCH (p:CiteweavePaper) WITH p.key / 10000 AS page,
    collect([p.key, coalesce(p.year, 0), p.stub, p.references_known, p.fingerprint]) AS rows
RETURN rows
"""

CITATIONS = """
MATCH (citing:CiteweavePaper {stub: false})
RETURN citing.key, [(citing)-[:CITES]->(cited) | cited.key]
"""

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

WITH_PARAGRAPHS = "MATCH (p:CiteweavePaper) WHERE (p)-[:CONTAINS]->() RETURN collect(p.key)"

UNEMBEDDED = f"""
MATCH (paper:CiteweavePaper {{stub: false}})
WHERE paper.fingerprint <> 0 AND NOT EXISTS {{ {_CURRENT_VECTOR} }}
RETURN paper.key ORDER BY paper.key
"""

VECTORS = _CURRENT_VECTOR + "RETURN paper.key, vector.values ORDER BY paper.key"
