package hpcbudget.aws.headnode;

import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.Sha256;
import hpcbudget.slurm.Transport;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs the head-node script through the stack's SSM document. SSM cuts output at 24,000 bytes and still reports
 * success, so the data goes through the bucket, and only a checksum of it through SSM.
 */
public final class SsmTransport implements Transport {

    private final RunCommand command;
    private final HeadNodeFinder finder;
    private final Blobs bucket;
    private final TransferUrls urls;
    private @Nullable String headNode;

    public SsmTransport(RunCommand command, HeadNodeFinder finder, Blobs bucket, TransferUrls urls) {
        this.command = command;
        this.finder = finder;
        this.bucket = bucket;
        this.urls = urls;
    }

    @Override
    public byte[] run(Verb verb, byte[] request) {
        if (headNode == null) {
            headNode = finder.instanceId();
        }
        String requestKey = TransferUrls.newKey();
        String answerKey = TransferUrls.newKey();
        bucket.put(requestKey, request);
        String printed = command.run(
                headNode,
                Map.of(
                        "verb",
                        List.of(verb.word()),
                        "sha256",
                        List.of(Sha256.hex(request)),
                        "request",
                        List.of(TransferUrls.afterPrefix(urls.toRead(requestKey))),
                        "answer",
                        List.of(TransferUrls.afterPrefix(urls.toWrite(answerKey)))));
        byte[] answer = bucket.get(answerKey);
        if (!printed.startsWith(Sha256.hex(answer))) {
            throw new UnavailableException("The head node's answer is not the one that it sent: the checksums differ.");
        }
        return answer;
    }
}
