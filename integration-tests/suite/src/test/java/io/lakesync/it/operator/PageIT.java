package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.clusters.SecuredCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The status page in headless Chromium. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ResourceLock(Locks.SHARED_CLUSTER)
@ResourceLock(Locks.SECURED_CLUSTERS)
class PageIT {
  private static final String MARKED_NAME = "<i>&amp;'<b>";
  private static final String MARKED_PIN = "<img src=x onerror=\"document.title='run'\">";

  @AutoClose private final Browser browser = new Browser();
  private final KernelTable source = new KernelTable();

  @Test
  void itShowsStatesSwapsAndLagAndMarkupStaysText() {
    Pinot pinot = Sandbox.shared().pinot();
    source.append(1, 1_234);
    pinot.create(source.definition().named(MARKED_NAME).set("lakesync.snapshot", MARKED_PIN));
    try (Mirror sound = pinot.create(source.definition()).sync();
        Mirror marked = pinot.mirror(URLEncoder.encode(MARKED_NAME, StandardCharsets.UTF_8))) {
      assertThat(Health.of(marked).state()).isEqualTo("FAILING");
      giveLag(sound, List.of(20, 50, -1, 230, 10, 10, 10));
      browser.open(pinot.url() + "/lakesync.html");
      browser.awaitText("Updated");
      openCards();
      browser.photograph();

      assertThat(card(MARKED_NAME, ".innerText"))
          .contains("failing", "\"" + MARKED_PIN + "\" is not a Delta version")
          .contains("pins it to snapshot " + MARKED_PIN);
      assertThat(browser.evaluate("document.querySelectorAll('i, b, img').length").asInt())
          .isZero();
      assertThat(browser.evaluate("document.title").asText()).isEqualTo("LakeSync");
      assertThat(card(sound.name(), ".innerText"))
          .contains("current", "1,234", "+1 −0", "lacks: note", "Masks are o");
      assertThat(card(sound.name(), ".querySelector('svg').ariaLabel")).endsWith("at worst 3 min");
      assertThat(card(sound.name(), ".querySelectorAll('.curve').length")).isEqualTo("2");
      assertItIsSelfContained(pinot);
    }
  }

  @Test
  void itShowsNoStateOrLagThatItDoesNotKnow() throws Exception {
    Pinot pinot = Sandbox.shared().pinot();
    KernelTable broken = new KernelTable();
    Path file = broken.path(broken.append(1, 10).get(0));
    try (Mirror disabled = pinot.create(broken.definition()).sync();
        Mirror pinned = pinot.create(broken.definition().set("lakesync.snapshot", "1")).sync()) {
      new MirrorInternals(disabled).setEnabled(false);
      Files.writeString(file.resolveSibling("_delta_log/00000000000000000002.json"), "{broken");
      browser.open(pinot.url() + "/lakesync.html");
      browser.awaitText("Updated");
      openCards();
      browser.photograph();

      assertThat(card(disabled.name(), ".innerText")).contains("unavailable", "table is disabled");
      assertThat(card(pinned.name(), ".innerText"))
          .containsPattern("Lag\\s+unknown")
          .contains("Not measured while it is pinned")
          .doesNotContain("Last current");

      browser.holdRequests(true);
      try {
        // The page's time limit for this one request passes a hundred times as fast.
        browser.evaluate(
            """
            const timeout = AbortSignal.timeout;
            AbortSignal.timeout = (millis) => timeout.call(AbortSignal, millis / 100);
            refresh();
            AbortSignal.timeout = timeout;
            """);
        browser.awaitText("The controller did not answer within 10 s.");
        assertThat(browser.text())
            .containsSubsequence(
                "Lost the controller at " + URI.create(pinot.url()).getAuthority(),
                "last known state",
                disabled.name(),
                "unavailable");
      } finally {
        browser.holdRequests(false);
      }
      browser.evaluate("refresh()");
      assertThat(browser.text()).contains(pinned.name()).doesNotContain("Lost the controller");
    }
  }

  @Test
  void aRefreshKeepsFocusSelectionAndScrollEvenIfTheOrderChanges() {
    Pinot pinot = Sandbox.shared().pinot();
    try (Mirror first = pinot.create(source.definition().named("page_a"));
        Mirror second = pinot.create(source.definition().named("page_b"))) {
      browser.resize(360);
      browser.open(pinot.url() + "/lakesync.html");
      browser.awaitText("Updated");
      openCards();
      card(first.name(), ".querySelector('a').focus()");
      browser.evaluate(
          """
          getSelection().selectAllChildren(document.activeElement.closest('details').querySelector('.notice'));
          scrollTo(0, 60);
          """);
      String inUse =
          "[document.activeElement.ariaLabel, String(getSelection()), scrollY].join('|')";
      String before = browser.evaluate(inUse).asText();
      assertThat(before).startsWith("Query page_a|No run is scheduled").endsWith("|60");

      browser.evaluate("refresh()");
      assertThat(browser.evaluate(inUse).asText()).isEqualTo(before);

      pinot.post("/lakesync/tables/" + first.name() + "/pause", "");
      // A refresh checks no mirror while the round of the page's own timer is under way.
      browser.evaluate("refresh()");
      browser.awaitText("paused");
      assertThat(browser.text()).containsSubsequence(second.name(), first.name(), "paused");
      assertThat(browser.evaluate(inUse).asText()).startsWith(before.replace("|60", "|"));
      assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt()).isEqualTo(360);
    } finally {
      browser.resize(1180);
    }
  }

  @Test
  void aHundredMirrorsFitAPhoneAndCanBeSearched() {
    Pinot pinot = Sandbox.shared().pinot();
    try (Mirror real = pinot.create(source.definition()).sync()) {
      browser.resize(360);
      browser.open(pinot.url() + "/lakesync.html");
      browser.awaitText("Updated");
      // One mirror's answers stand in for those of a hundred.
      browser.evaluate(
          """
          const names = Array.from({ length: 100 }, (_, n) => `warehouse_sales_order_lines_by_day_${n}`);
          const send = request;
          request = async (path, signal) =>
            path ? send(path.replace(/[^/]+/, %s), signal) : { mirrors: names };
          refresh();
          """
              .formatted(Json.of(real.name())));
      browser.awaitText("100 current");
      browser.photograph();
      assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt()).isEqualTo(360);
      assertThat(browser.evaluate("document.documentElement.scrollHeight").asInt())
          .isLessThan(100 * 100);

      browser.type("search", "DAY_42");
      assertThat(browser.text()).containsOnlyOnce("warehouse_sales").contains("day_42");
    } finally {
      browser.resize(1180);
    }
  }

  /** In a browser of its own, since the console is not as self-contained as the page. */
  @Test
  void aMirrorsLinkShowsItsRowsInTheQueryConsole() {
    assumeTrue(
        System.getenv("PINOT_HOME") == null, "A Pinot built from source may lack its console");
    Pinot pinot = Sandbox.shared().pinot();
    KernelTable table = new KernelTable();
    table.commit(List.of(table.write(1, id -> "seen in the console")), List.of());
    try (Mirror mirror = pinot.create(table.definition().column("note", "STRING")).sync();
        Browser console = new Browser()) {
      browser.open(pinot.url() + "/lakesync.html");
      browser.awaitText("Updated");
      console.open(card(mirror.name(), ".querySelector('a').href"));
      console.awaitText("seen in the console");
      assertThat(console.text()).contains("SELECT * FROM \"" + mirror.name() + "\"");
    }
  }

  @ParameterizedTest
  @EnumSource
  void behindBasicAuthItAsksForALogInAndShowsThatUsersMirrors(SecuredCluster cluster) {
    try (Mirror mine = cluster.createAgain(source.definition().named("mine"));
        Mirror theirs = cluster.createAgain(source.definition().named("theirs"))) {
      browser.open(cluster.anonymous().url() + "/lakesync.html");
      browser.awaitText("Log in to the controller");
      logIn("", "");
      browser.awaitText("Enter a user and a password");
      logIn(SecuredCluster.READER, "");
      browser.awaitText("Enter that user's password");
      logIn("", "Bearer \u201ctoken\u201d");
      browser.awaitText("That is no token");
      logIn("", "forgot-the-user");
      browser.awaitText("enter a user if it is a password");
      logIn(SecuredCluster.READER, "wrong");
      browser.awaitText("did not accept that log-in");
      assertThat(browser.text()).doesNotContain(mine.name());

      logIn(SecuredCluster.READER, SecuredCluster.password(SecuredCluster.READER));
      browser.awaitText("Updated");
      assertThat(browser.text()).contains(mine.name(), "behind").doesNotContain(theirs.name());
      assertThat(browser.evaluate("localStorage.length + sessionStorage.length").asInt()).isZero();
    }
  }

  private void assertItIsSelfContained(Pinot pinot) {
    assertThat(browser.events("Runtime.exceptionThrown")).isEmpty();
    assertThat(browser.events("Audits.issueAdded"))
        .noneMatch(issue -> issue.toString().contains("ContentSecurityPolicy"));
    assertThat(browser.events("Network.requestWillBeSent"))
        .filteredOn(request -> request.get("documentURL").asText().startsWith(pinot.url()))
        .map(request -> request.at("/request/url").asText())
        .isNotEmpty()
        .allMatch(url -> url.startsWith(pinot.url() + "/lakesync"));
    // The policy would also stop a script that did get in.
    assertThat(
            browser
                .evaluate("try { document.body.innerHTML = '<i>'; } catch (e) { e.name }")
                .asText())
        .isEqualTo("TypeError");
  }

  /** A card draws its detail when the browser reports that it has opened. */
  private void openCards() {
    browser.evaluate("document.querySelectorAll('details').forEach(card => card.open = true)");
    Eventually.holds(
        "every card has its detail",
        () ->
            browser.evaluate("!document.querySelector('details:not(:has(.detail))')").asBoolean());
  }

  private void logIn(String user, String password) {
    browser.evaluate("document.getElementById('login').reset()");
    browser.type("user", user);
    browser.type("password", password);
    browser.evaluate("document.querySelector('#login button').click()");
  }

  /** The value of an expression that goes on from a table's card. */
  private String card(String table, String expression) {
    String heading = "[...document.querySelectorAll('h2')].find(h => h.textContent === %s)";
    return browser
        .evaluate(heading.formatted(Json.of(table)) + ".closest('details')" + expression)
        .asText();
  }

  /** Stands in for the minutes that a controller would need to watch. */
  private static void giveLag(Mirror mirror, List<Integer> seconds) {
    long minute = System.currentTimeMillis() / 60_000 + 1;
    String log = Json.of(Map.of("lastMinute", minute, "seconds", seconds)).toString();
    mirror
        .pinot()
        .put(
            "/zk/put?path=/%s/PROPERTYSTORE/LAKESYNC/%s_OFFLINE/lag"
                .formatted(Sandbox.CLUSTER, mirror.name()),
            Json.of(Map.of("id", "lakesync", "simpleFields", Map.of("json", log))));
  }
}
