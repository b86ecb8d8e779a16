"""Where each forum engine keeps the parts of a thread's page, whatever its theme and language.

Each part is a list of selectors, of which the first that finds anything is used.
"""

from typing import NamedTuple


class Engine(NamedTuple):
    name: str
    post: str
    body: str
    author: tuple[str, ...]
    date: tuple[str, ...]
    title: tuple[str, ...]
    pages: str  # the list of the thread's pages
    this_page: str  # in that list
    post_link: str  # a pattern that finds a post's id in an address
    thread_link: str
    attachments: str = ".attachments"
    hidden: str = ".unapproved"  # on or in a post that the forum does not show to all
    private: str = "body.private"  # on a page of private messages


PHPBB = Engine(
    "phpBB",
    post="div.post:has(.postbody)",
    body=".postbody .content",
    author=(".author [class^=username]", ".author strong", ".postprofile [class^=username]"),
    date=(".author time", ".author"),
    title=("h2.topic-title", "#page-body h2 a", ".postbody h3"),
    pages=".action-bar .pagination, .topic-actions .pagination, .pagination",
    this_page="li.active span, span > strong, strong",
    post_link=r"viewtopic\.php.*?(?:[?&]p=|#p)(\d+)",
    thread_link=r"viewtopic\.php.*?[?&]t=(\d+)",
    attachments=".attachbox",
    hidden=".disapproved, .deleted, .post-notice.unapproved, .post-notice.deleted",
    private="div.post.pm",
)
XENFORO = Engine(
    "XenForo",
    post="article.message:has(.message-body)",
    body=".message-body",
    author=("[data-author]", ".message-name"),
    date=(".message-attribution time", ".message-date time", "time"),
    title=("h1.p-title-value", ".titleBar h1", "h1"),
    pages=".pageNav-main, .PageNav",
    this_page=".pageNav-page--current, .currentPage",
    post_link=r"(?:post-|posts/|goto/post\?id=)(\d+)",
    thread_link=r"threads/(?:[^/]*\.)?(\d+)",
    attachments=".message-attachments, .attachedFiles",
    hidden=".is-moderated, .is-deleted, .messageNotice--moderated, .messageNotice--deleted, "
    ".moderated, .deleted, .moderatedNotice, .deletedNotice",
    private="[data-template=conversation_view], .conversation_view",
)
VBULLETIN = Engine(
    "vBulletin",
    post="table[id^=post]:has([id^=post_message_])",
    body="[id^=post_message_]",
    author=(".bigusername", ".username_container .username", "[id^=postmenu_]", ".username"),
    date=(".postdate .date", ".thead > :has(> a[name^=post])", ".thead:has(> a[name^=post])"),
    title=(".threadtitle", "td.navbar strong", "title"),
    pages=".pagenav, .pagination_top .pagination",
    this_page="td.alt2 strong, .selected",
    post_link=r"show(?:thread|post)\.php.*?(?:[?&]p=|#post)(\d+)",
    thread_link=r"showthread\.php(?:[?/]|.*?[?&]t=)(\d+)",
    attachments="fieldset.fieldset, .attachments",
    hidden="img[src*=moderated], img[src*=trashcan], .moderated, .deleted",
)
INVISION = Engine(
    "Invision",
    post="article[id^=elComment_]",
    body="[data-role=commentContent]",
    author=("aside .cAuthorPane_author strong", ".ipsEntry__username", ".cAuthorPane_author a"),
    date=(".ipsComment_meta time", ".ipsEntry__date time", "time"),
    title=("h1.ipsType_pageTitle", "h1.ipsType_pagetitle", "h1"),
    pages=".ipsPagination, .topic_controls .pagination",
    this_page=".ipsPagination_active, .ipsPagination__active, .page.active",
    post_link=r"(?:comment[=-]|#entry|findpost&p=)(\d+)",
    thread_link=r"(?:topic/|showtopic=)(\d+)",
    hidden=".ipsModerated, .moderated",
    private="body[data-pagemodule=messaging], body[data-pageModule=messaging]",
)
ENGINES = (
    PHPBB,
    PHPBB._replace(  # the subsilver2 family of themes
        post="table.tablebg:has(.postauthor):has(.postbody)",
        body=".postbody",
        author=(".postauthor",),
        date=("td.gensmall div:has(> b):last-child",),
        title=("#pageheader h2", "h2"),
        pages="td.nav",
        this_page="strong",
    ),
    XENFORO,
    XENFORO._replace(  # version 1
        post="li.message:has(.messageText)",
        body=".messageText",
        date=(
            ".datePermalink .DateTime",
            ".messageMeta .DateTime",
            ".messageDetails .DateTime",
            ".DateTime",
        ),
    ),
    Engine(
        "SMF",
        post="div:has(> .post_wrapper)",
        body=".post .inner",
        author=(".poster h4 a[href*=profile]", ".poster h4"),
        date=(".keyinfo a.smalltext", ".keyinfo .smalltext"),
        title=("#top_subject", ".keyinfo h5", "title"),
        pages=".pagelinks",
        this_page=".current_page, strong",
        post_link=r"(?:\.msg|#msg|[?;]msg=)(\d+)",
        thread_link=r"topic[=,](\d+)",
        hidden=".approvebg, .approvebg2, .approve_post",
        private="#personal_messages",
    ),
    VBULLETIN,
    VBULLETIN._replace(  # version 4
        post="li[id^=post_]:has([id^=post_message_])",
        body="[id^=post_message_] > .postcontent, [id^=post_message_]",
    ),
    INVISION,
    INVISION._replace(  # version 3
        post="div.post_block",
        body=".post.entry-content",
        author=(".author",),
        date=("abbr.published",),
    ),
)
