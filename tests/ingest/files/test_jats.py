import pytest

from citeweave.core.records import Work

TITLE = "<title-group><article-title>On moss</article-title></title-group>"
REFS = "".join(
    f'<ref id="r{n}"><label>{n}.</label><mixed-citation>Work {n}</mixed-citation></ref>'
    for n in range(1, 10)
)


def article(body="", meta=TITLE, refs=REFS, after=""):
    back = f"<back><ref-list>{refs}</ref-list></back>" if refs else ""
    return (
        "<article><front><journal-meta><journal-title>Moss Letters</journal-title></journal-meta>"
        f"<article-meta>{meta}</article-meta></front><body>{body}</body>{back}{after}</article>"
    )


def x(ids, marker):
    return f'<xref ref-type="bibr" rid="{ids}">{marker}</xref>'


def test_front_matter(read):
    meta = """<article-id pub-id-type="publisher-id">7</article-id>
    <article-id pub-id-type="pmc">12</article-id>
    <article-id pub-id-type="doi">10.1000/A</article-id>
    <title-group><article-title>On <italic>moss</italic><xref rid="n">*</xref></article-title>
    <subtitle>Part 2</subtitle></title-group>
    <contrib-group>
    <contrib><name><surname>Roe</surname><given-names>Zoë</given-names></name></contrib>
    <contrib contrib-type="author"><collab>Moss Group<contrib-group><contrib><name>
    <surname>Member</surname></name></contrib></contrib-group></collab></contrib>
    <contrib contrib-type="editor"><name><surname>Poe</surname></name></contrib></contrib-group>
    <pub-date pub-type="ppub"><year>2020</year></pub-date><pub-date><year>2019</year></pub-date>
    <abstract abstract-type="executive-summary"><p>A digest.</p></abstract>
    <abstract><object-id>10.1000/a.1</object-id><title>Abstract</title><sec><title>Aim</title>
    <p>Grow 10<sup>5</sup>.</p></sec>
    <p><bold>DOI:</bold> http://dx.doi.org/10.1000/a.1</p></abstract>"""
    record = read(article(meta=meta, refs="")).only
    assert record.identifiers == ("doi:10.1000/a", "pmcid:12")
    assert (record.title, record.year, record.venue) == ("On moss: Part 2", 2019, "Moss Letters")
    assert (record.authors, record.abstract) == (("Zoë Roe", "Moss Group"), "Aim: Grow 10^5.")
    assert record.references is None


@pytest.mark.parametrize("tag", ["element-citation", "mixed-citation", "citation", "nlm-citation"])
def test_a_structured_reference(read, tag):
    refs = f"""<ref><{tag}><person-group person-group-type="editor">
    <name><surname>Ed</surname></name>
    </person-group><person-group><name><surname>Roe</surname><given-names>Z</given-names></name>
    <collab>Lab</collab></person-group><year>2001a</year><article-title>Ferns</article-title>
    <source>J Fern</source><pub-id pub-id-type="pmid">5</pub-id></{tag}></ref>"""
    expected = Work(
        identifiers=("pmid:5",), title="Ferns", year=2001, authors=("Z Roe", "Lab"), venue="J Fern"
    )
    assert read(article(refs=refs)).only.references == (expected,)


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        (
            "Roe B (2001) Shade in ferns. J Fern 3:1-9. doi:10.1000/B. PMID: 5",
            (("doi:10.1000/b", "pmid:5"), "Shade in ferns", 2001, "3", "1-9"),
        ),
        (
            'Roe B (2001) Shade in ferns.<ext-link xlink:href="https://doi.org/10.1000/b"/>',
            (("doi:10.1000/b",), "Shade in ferns", 2001, "", ""),
        ),
        (
            "<source>Ferns</source><comment>10.1000/b</comment><fpage>11</fpage><lpage>9</lpage>",
            (("doi:10.1000/b",), "Ferns", None, "", "11-19"),
        ),
        (
            "Roe B (2001) <article-title>Ferns</article-title> <elocation-id>e1</elocation-id>",
            ((), "Ferns", 2001, "", "e1"),
        ),
        ("<source>J Fern</source><volume>3</volume>:<fpage>1</fpage>", ((), "", None, "3", "1")),
    ],
)
def test_loosely_tagged_references(read, inside, expected):
    refs = f"<ref><mixed-citation>{inside}</mixed-citation></ref>"
    (work,) = read(article(refs=refs)).only.references
    assert (work.identifiers, work.title, work.year, work.volume, work.pages) == expected


def test_a_retracted_article_in_its_journal(read):
    meta = f"""{TITLE}<volume>3</volume><issue>2</issue><elocation-id>e7</elocation-id>
    <related-article related-article-type="retraction-forward"/>"""
    record = read(article(meta=meta)).only
    assert (record.kind, record.volume, record.issue, record.pages) == ("article", "3", "2", "e7")
    assert record.retracted


def test_one_entry_may_hold_several_works_or_several_forms_of_one(read):
    refs = """<ref id="a"><citation>A</citation><citation id="b">B</citation></ref>
    <ref id="c"><citation-alternatives><mixed-citation>Roe, C</mixed-citation><element-citation>
    <article-title>C</article-title></element-citation></citation-alternatives></ref>"""
    record = read(article(f"<p>{x('a', 1)} {x('b', '1b')} {x('c', 2)}</p>", refs=refs)).only
    assert [work.text or work.title for work in record.references] == ["A", "B", "C"]
    assert [m.reference for m in record.paragraphs[0].mentions] == [0, 1, 1, 2]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (f"{x('r1', '[1]')}&ndash;{x('r4', '[4]')}", [1, 2, 3, 4]),
        (f"[{x('r1', 1)}] - [{x('r3', 3)}], {x('r7', 7)}", [1, 2, 3, 7]),
        (x("r2", "2–4, 9"), [2, 3, 4, 9]),
        (x("r1 r3", "1-3"), [1, 2, 3]),
        (x("r1 r3", "Roe 2001a,b"), [1, 3]),
        (x("r8", "8–99999"), [8, 9]),
        (x("r5", "1-2"), [5]),
        (f"{x('r1', 'Roe')}-{x('r4', 'Poe')}", [1, 4]),
        (f"{x('r2', '')} {x('absent', 3)}", [2]),
    ],
)
def test_what_a_marker_stands_for(read, text, numbers):
    (paragraph,) = read(article(f"<p>It grows {text}.</p>")).only.paragraphs
    assert sorted(mention.reference + 1 for mention in paragraph.mentions) == numbers


def test_paragraphs_sentences_and_sections(read):
    body = f"""<sec><title>Results</title><p>No citation.</p><sec><title>Growth</title>
    <p>Moss\n grows. <sup>{x("r1", 1)}</sup> mRNA<!-- note --> falls in{x("r2", " Roe ")}too.<fig>
    <label>Figure 1</label><caption><p>From {x("r3", "<italic>Poe</italic>")}.</p></caption>
    </fig>So:
    <list><list-item><p>an item {x("r4", 4)}</p></list-item></list></p>
    <table-wrap><table><tr><td>Fern</td><td>{x("r5", 5)}</td></tr></table></table-wrap>
    </sec></sec>"""
    letter = (
        f"<sub-article><body><p>{x('r6', 6)}</p></body><ref-list>{REFS}</ref-list></sub-article>"
    )
    record = read(article(body, after=letter)).only
    assert len(record.references) == 9
    assert {paragraph.section for paragraph in record.paragraphs} == {"Results > Growth"}
    assert record.paragraphs[0].text == "Moss grows. 1 mRNA falls in Roe too. So:"
    assert [
        [(p.text[slice(*m.marker)], p.text[slice(*m.sentence)]) for m in p.mentions]
        for p in record.paragraphs
    ] == [
        [("1", "Moss grows. 1"), ("Roe", "mRNA falls in Roe too.")],
        [("Poe", "From Poe.")],
        [("4", "an item 4")],
        [("5", "Fern | 5")],
    ]


def test_the_whole_text_is_kept_but_not_what_surrounds_it(read):
    meta = f"""{TITLE}<abstract><p>We grew some moss.</p></abstract><funding-group><award-group>
    <funding-source>Moss Trust</funding-source></award-group></funding-group>
    <permissions><license><p>Free for all to read.</p></license></permissions>"""
    body = """<sec><title>Methods</title><p>We used 24 pots.<fig><caption><title>The pots in rows.
    </title><p>DOI: 10.1000/fig</p></caption></fig></p></sec>"""
    after = """<back><fn-group><fn fn-type="con"><p>ZR wrote the paper.</p></fn></fn-group></back>
    <sub-article><body><p>The reviewers liked it.</p></body></sub-article>"""
    record = read(article(body, meta, after=after)).only
    assert [(p.section, p.text) for p in record.paragraphs] == [
        ("Methods", "We used 24 pots."),
        ("Methods", "The pots in rows."),
        ("Funding", "Moss Trust"),
    ]


def test_standard_entities_become_characters_and_no_other_is_expanded(read, tmp_path):
    (tmp_path / "other").write_text("PRIVATE")
    (tmp_path / "own.dtd").write_text('<!ENTITY c "PRIVATE">')
    doctype = '<!DOCTYPE article SYSTEM "own.dtd" [<!ENTITY a SYSTEM "other"><!ENTITY b "&a;&a;">]>'
    meta = TITLE.replace("On moss", "&agr;&ndash;&lt;&a;&b;&c;<![CDATA[&ndash;]]>")
    assert read(doctype + article(meta=meta)).only.title == "α–<&a;&b;&c;&ndash;"


@pytest.mark.parametrize(
    ("declared", "actual"),
    [("UTF-8", "cp1252"), ("ISO-8859-1", "utf-8"), ("UTF-16", "utf-16"), ("macroman", "macroman")],
)
def test_encodings(read, declared, actual):
    text = f'\n<?xml version="1.0" encoding="{declared}"?>' + article().replace("moss", "café")
    assert read(text.encode(actual)).only.title == "On café"


def test_a_broken_article_in_a_set_spoils_no_other(read):
    namespaced = article().replace("<article>", '<article xmlns="urn:jats">')
    text = f"<pmc-articleset>{article()}\n{article('<p>')}{article()[:99]}{namespaced}"
    result = read(text + "</pmc-articleset>\n")
    assert [record.place for record in result.records] == ["f, article 1", "f, article 4"]
    assert result.places == ["f, article 2", "f, article 3"]
    assert "line 2" in result.reasons
    assert read(text).places[-1] == "f"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (article()[:-30], "cut short"),
        (article("<p>" * 300 + "</p>" * 300), "levels deep"),
        (article(meta=""), "neither a title"),
        (article(refs="<ref/>" * 10_001), "10,000"),
        ("<article><h1>A post</h1></article>", "not JATS"),
        ("<pmc-articleset></pmc-articleset>", "no articles"),
        ("<PubmedArticleSet/>", "no articles"),
        ("<moss/>", "not a format"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read, text, reason):
    result = read(text)
    assert (result.records, result.places) == ([], ["f"])
    assert reason in result.reasons


@pytest.mark.parametrize("limit", ["MAX_MENTIONS", "MAX_FILE_BYTES"])
def test_size_limits(read, monkeypatch, limit):
    monkeypatch.setattr(f"citeweave.ingest.files.limits.{limit}", 5)
    assert not read(article(f"<p>{x('r1', '1-9')}{' ' * 300_000}</p>")).records
