package hpcbudget.portal;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.formats.input.ClasspathText;
import hpcbudget.portal.http.Response;
import java.util.Map;
import java.util.Optional;

/** The style sheets, scripts and icon that the pages load. */
final class Assets {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

    private record Asset(String resource, String type) {}

    private static final Map<String, Asset> ALL = Map.of(
            "/assets/portal.css",
            new Asset("portal.css", "text/css"),
            "/assets/chart.js",
            new Asset("chart.js", "text/javascript"),
            "/assets/icon.svg",
            new Asset("icon.svg", "image/svg+xml"),
            "/assets/uplot.css",
            new Asset(UPLOT + "uPlot.min.css", "text/css"),
            "/assets/uplot.js",
            new Asset(UPLOT + "uPlot.iife.min.js", "text/javascript"));

    private Assets() {}

    static Optional<Response> at(String path) {
        return Optional.ofNullable(ALL.get(path))
                .map(asset -> new Response(
                                200,
                                asset.type() + "; charset=utf-8",
                                ClasspathText.text(Assets.class, asset.resource())
                                        .getBytes(UTF_8))
                        .with("cache-control", "public, max-age=3600"));
    }
}
